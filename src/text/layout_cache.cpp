#include "layout_cache.hpp"

#include <keel/core/hash.hpp>

#include <fmt/core.h>

#include <bit>

namespace keel::text {
namespace {

/// Long enough for text that blinks.
constexpr std::uint64_t KEPT_FRAMES = 120;

} // namespace

void check_label(const TextLabel& label) {
    for (const auto& [field, value] : {std::pair{"size", label.size},
                                       {"wrap_width", label.wrap_width},
                                       {"line_spacing", label.line_spacing},
                                       {"outline", label.outline}}) {
        if (!std::isfinite(value) || value < 0)
            throw Error(fmt::format("TextLabel.{} must be finite and not negative, but is {}", field, value));
    }
    if (label.text.size() > MAX_TEXT_BYTES)
        throw Error(fmt::format("TextLabel.text has {} bytes, and the limit is {}", label.text.size(),
                                MAX_TEXT_BYTES));
}

void LayoutCache::find_faces(Handle<Font> font) {
    const auto face_of = [this](Handle<Font> handle) -> const std::shared_ptr<Face>& {
        const Font* loaded = handle ? assets_.get(handle) : nullptr;
        return loaded && loaded->face_ ? loaded->face_ : built_in_;
    };
    faces_.assign(1, face_of(font));
    for (const Handle<Font> fallback : fallbacks) {
        if (const auto& face = face_of(fallback); face != built_in_) faces_.push_back(face);
    }
    faces_.push_back(built_in_);
}

LayoutCache::Entry& LayoutCache::get(const TextLabel& label) {
    check_label(label);
    find_faces(label.font);
    const LayoutRules rules{label.size > 0 ? label.wrap_width / label.size : 0, label.line_spacing,
                            label.align};
    const std::uint64_t hash =
        hash_combine(std::hash<std::string>{}(label.text), std::bit_cast<std::uint32_t>(rules.wrap_width));

    const auto [first, last] = entries_.equal_range(hash);
    auto found = std::find_if(first, last, [&](const auto& known) {
        const Entry& entry = known.second;
        return std::string_view(entry.text) == label.text && entry.rules == rules &&
               entry.layout.faces == faces_;
    });
    if (found == last) {
        found = entries_.emplace(hash, Entry{std::pmr::string(label.text, &memory_), rules,
                                             typesetter_.lay_out(label.text, faces_, rules, memory_)});
        ++shaped_count_;
    }
    found->second.last_used = frame_;
    return found->second;
}

void LayoutCache::end_frame() {
    if (++frame_ % KEPT_FRAMES != 0) return;
    std::erase_if(entries_,
                  [this](const auto& known) { return known.second.last_used + KEPT_FRAMES < frame_; });
}

} // namespace keel::text
