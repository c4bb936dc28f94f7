#include "layout_cache.hpp"

#include <keel/core/hash.hpp>
#include <keel/core/log.hpp>
#include <keel/translation/translations.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace keel::text {
namespace {

/// Long enough for text that blinks.
constexpr std::uint64_t KEPT_FRAMES = 120;
/// A tag that changes in every frame would otherwise fill the log.
constexpr std::size_t MAX_REPORTS = 256;
constexpr std::size_t MAX_QUOTED_BYTES = 200;

} // namespace

void check_label(const TextLabel& label) {
    for (const auto& [field, value] : {std::pair{"size", label.size},
                                       {"wrap_width", label.wrap_width},
                                       {"line_spacing", label.line_spacing},
                                       {"outline", label.outline}}) {
        if (!std::isfinite(value) || value < 0)
            throw Error(fmt::format("TextLabel.{} must be finite and not negative, but is {}", field, value));
    }
    if (label.max_lines < 0)
        throw Error(fmt::format("TextLabel.max_lines must not be negative, but is {}", label.max_lines));
    if (label.text.size() > MAX_TEXT_BYTES)
        throw Error(fmt::format("TextLabel.text has {} bytes, and the limit is {}", label.text.size(),
                                MAX_TEXT_BYTES));
}

void LayoutCache::add_font(std::string name, Handle<Font> font) {
    const auto [place, is_new] = names_.fonts.try_emplace(std::move(name), font);
    if (is_new || std::exchange(place->second, font) != font) ++names_version_;
}

void LayoutCache::add_icon(std::string name, Icon icon) {
    const auto [place, is_new] = names_.icons.try_emplace(std::move(name), icon);
    if (is_new || std::exchange(place->second, icon) != icon) ++names_version_;
}

const std::shared_ptr<Face>& LayoutCache::face_of(Handle<Font> font) const {
    const Font* loaded = font ? assets_.get(font) : nullptr;
    return loaded && loaded->face_ ? loaded->face_ : built_in_;
}

float LayoutCache::aspect_of(const Icon& icon) const {
    Vec2 size = glm::abs(icon.region.size);
    if (const Texture* whole = size == Vec2{} ? assets_.get(icon.texture) : nullptr)
        size = {whole->image.width, whole->image.height};
    const float aspect = size.x / size.y;
    return std::isfinite(aspect) && aspect > 0 ? aspect : 1;
}

const Translations* LayoutCache::translations() const {
    return world && !(*world)->is_simulating() ? (*world)->get_resource<Translations>() : nullptr;
}

void LayoutCache::for_each_face(Handle<Font> font, auto visit) const {
    visit(face_of(font));
    for (const Handle<Font> fallback : fallbacks) {
        if (const auto& face = face_of(fallback); face != built_in_) visit(face);
    }
    visit(built_in_);
}

void LayoutCache::find_faces(Handle<Font> font) {
    faces_.clear();
    for_each_face(font, [this](const std::shared_ptr<Face>& face) { faces_.push_back(face.get()); });
}

/// Whether the fonts, language and icons that it was made with are those of the label at hand.
bool LayoutCache::is_current(const Entry& entry) const {
    if (entry.chain_length != faces_.size()) return false;
    for (std::size_t index = 0; index < faces_.size(); ++index)
        if (entry.faces[index].get() != faces_[index]) return false;
    if (entry.has_phrases) {
        const Translations* language = translations();
        if (language ? entry.language_version != language->version() : entry.language_version.has_value())
            return false;
    }
    if (!entry.rules.is_markup) return true;
    return entry.names_version == names_version_ &&
           std::ranges::all_of(entry.layout.spans, [this](const TextSpan& span) {
               return (!span.font || span.face == face_of(span.font).get()) &&
                      (!span.icon || span.icon_aspect == aspect_of(*span.icon));
           });
}

void LayoutCache::report(const std::string& problem, std::string_view markup) {
    const std::size_t hash = std::hash<std::string>{}(problem);
    if (reported_.size() == MAX_REPORTS || std::ranges::find(reported_, hash) != reported_.end()) return;
    reported_.push_back(hash);
    log_error(fmt::format("in the markup \"{}\", {}", markup.substr(0, MAX_QUOTED_BYTES), problem));
}

LayoutCache::Entry LayoutCache::make_entry(const TextLabel& label, const LayoutRules& rules) {
    Entry entry(memory_);
    entry.text = label.text;
    entry.rules = rules;
    entry.names_version = names_version_;
    for_each_face(label.font, [&](const std::shared_ptr<Face>& face) { entry.faces.push_back(face); });
    entry.chain_length = entry.faces.size();

    std::string_view text = label.text;
    entry.has_phrases = has_phrases(text);
    const Translations* language = entry.has_phrases ? translations() : nullptr;
    if (entry.has_phrases) {
        translated_.clear();
        if (language) {
            language->translate(text, rules.is_markup, translated_);
            entry.language_version = language->version();
        } else {
            source_text(text, rules.is_markup, translated_);
        }
        text = translated_;
    }

    Layout& layout = entry.layout;
    if (!rules.is_markup) {
        layout.text = text;
        layout.spans.emplace_back();
    } else if (const std::string problem = parse_markup(text, names_, layout); !problem.empty()) {
        report(problem, text);
    }
    for (TextSpan& span : layout.spans) {
        span.face = span.font ? entry.faces.emplace_back(face_of(span.font)).get() : faces_.front();
        if (span.icon) span.icon_aspect = aspect_of(*span.icon);
    }
    typesetter_.lay_out(layout, faces_, rules, language && language->is_right_to_left());
    return entry;
}

LayoutCache::Entry& LayoutCache::get(const TextLabel& label) {
    check_label(label);
    find_faces(label.font);
    const LayoutRules rules{label.size > 0 ? label.wrap_width / label.size : 0, label.line_spacing,
                            label.align, label.max_lines, label.is_markup};
    const std::uint64_t hash =
        hash_combine(std::hash<std::string>{}(label.text), std::bit_cast<std::uint32_t>(rules.wrap_width));

    // Equal keys are neighbours. `equal_range` would also read the unrelated entry that follows them.
    auto found = entries_.find(hash);
    for (; found != entries_.end() && found->first == hash; ++found) {
        Entry& entry = found->second;
        if (entry.rules != rules || std::string_view(entry.text) != label.text || !is_current(entry))
            continue;
        entry.last_used = frame_;
        return entry;
    }
    Entry& made = entries_.emplace(hash, make_entry(label, rules))->second;
    made.last_used = frame_;
    ++shaped_count_;
    return made;
}

void LayoutCache::end_frame() {
    if (++frame_ % KEPT_FRAMES != 0) return;
    std::erase_if(entries_,
                  [this](const auto& known) { return known.second.last_used + KEPT_FRAMES < frame_; });
}

} // namespace keel::text
