#include "paragraph.hpp"

#include <keel/core/error.hpp>

#include <algorithm>

namespace keel::text {
namespace {

/// Digits, spaces, punctuation and accents have no script of their own.
hb_script_t script_of(std::uint32_t character, hb_script_t otherwise) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? otherwise : script;
}

} // namespace

/// Whether, outside the isolates that hold its arguments, all its letters run rightwards. Such is the source
/// text that stands in for a missing translation.
bool Paragraph::is_untranslated() const {
    int depth = 0;
    bool has_letters = false;
    for (const FriBidiCharType type : types_) {
        if (type == FRIBIDI_TYPE_PDI)
            depth = std::max(depth - 1, 0);
        else if (FRIBIDI_IS_ISOLATE(type))
            ++depth;
        if (depth > 0 || !FRIBIDI_IS_LETTER(type)) continue;
        if (FRIBIDI_IS_RTL(type)) return false;
        has_letters = true;
    }
    return has_letters;
}

void Paragraph::find_levels() {
    const auto length = static_cast<FriBidiStrIndex>(characters_.size());
    types_.resize(characters_.size());
    levels_.assign(characters_.size(), 0);
    fribidi_get_bidi_types(characters_.data(), length, types_.data());
    is_right_to_left_ = setting_.prefers_right_to_left && !is_untranslated();
    // Most text has nothing that runs leftwards.
    if (!is_right_to_left_ && std::ranges::none_of(types_, [](FriBidiCharType type) {
            return FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type);
        }))
        return;
    brackets_.resize(characters_.size());
    fribidi_get_bracket_types(characters_.data(), length, types_.data(), brackets_.data());
    FriBidiParType direction = is_right_to_left_ ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_ON;
    if (fribidi_get_par_embedding_levels_ex(types_.data(), brackets_.data(), length, &direction,
                                            levels_.data()) == 0)
        throw Error("the text's directions cannot be worked out");
    is_right_to_left_ = FRIBIDI_IS_RTL(direction) != 0;
}

/// Moves each emoji into a colour font as a whole, since its parts make one glyph only there.
void Paragraph::find_emoji(std::span<const CharacterOwner> owners) {
    for (std::size_t first = 0, end = 0; first < owners.size(); first = end) {
        for (++end; end < owners.size() && owners[end].grapheme == owners[first].grapheme;) ++end;
        while (first + 1 < end && opens_direction(characters_[first])) ++first;
        Face* face = emoji_face_for(characters_.subspan(first, end - first),
                                    *setting_.spans[owners[first].span].face, setting_.faces);
        if (!face) continue;
        styles_[first].face = face;
        styles_[first].script = HB_SCRIPT_COMMON;
        for (std::size_t at = first; at < end && !closes_direction(characters_[at]); ++at)
            styles_[at] = styles_[first];
    }
}

void Paragraph::assign(Characters characters, std::span<const CharacterOwner> owners,
                       const Setting& setting) {
    characters_ = characters;
    setting_ = setting;
    is_right_to_left_ = setting.prefers_right_to_left;
    styles_.clear();
    if (characters.empty()) return;
    find_levels();
    Style style;
    // What comes before the first letter goes with it.
    for (const std::uint32_t character : characters)
        if (style.script == HB_SCRIPT_COMMON) style.script = script_of(character, HB_SCRIPT_COMMON);
    bool has_color = std::ranges::any_of(setting.faces, &Face::has_color);
    for (std::size_t index = 0; index < characters.size(); ++index) {
        const TextSpan& span = setting.spans[owners[index].span];
        style = {face_for(characters[index], style.face, *span.face, setting.faces),
                 script_of(characters[index], style.script), levels_[index], span.scale,
                 span.icon ? &span : nullptr};
        styles_.push_back(style);
        has_color = has_color || span.face->has_color();
    }
    if (has_color) find_emoji(owners);
}

void Paragraph::find_runs(std::span<const Style> styles) {
    runs_.clear();
    int deepest = 0;
    for (unsigned index = 0; index < styles.size(); ++index) {
        if (runs_.empty() || runs_.back().style != styles[index]) runs_.push_back({styles[index], index});
        ++runs_.back().length;
        deepest = std::max(deepest, styles[index].level);
    }
    // Rule L2 of Unicode's bidirectional algorithm: each level reverses every stretch at least so deep.
    for (int level = deepest; level > 0; --level) {
        const auto is_deep = [level](const Run& run) { return run.style.level >= level; };
        for (auto last = runs_.begin(); last != runs_.end();) {
            const auto first = std::find_if(last, runs_.end(), is_deep);
            last = std::find_if_not(first, runs_.end(), is_deep);
            std::reverse(first, last);
        }
    }
}

void Paragraph::shape_run(Characters line, const Run& run) {
    const Style& style = run.style;
    const bool is_leftwards = style.level % 2 != 0;
    if (style.icon) {
        shaped_.glyphs.push_back({nullptr, 0, {shaped_.width, 0}, run.first});
        shaped_.clusters[run.first] = {true, is_leftwards, shaped_.width,
                                       style.icon->icon_aspect * style.scale};
        shaped_.width += shaped_.clusters[run.first].width;
        return;
    }
    // No language is set or guessed: a guess is the locale's, and sizes would differ between players.
    hb_buffer_clear_contents(buffer_.get());
    hb_buffer_set_script(buffer_.get(), style.script);
    hb_buffer_set_direction(buffer_.get(), is_leftwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_add_codepoints(buffer_.get(), line.data(), static_cast<int>(line.size()), run.first,
                             run.length);
    hb_shape(style.face->shaper(), buffer_.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer_.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer_.get(), nullptr);
    const auto in_ems = [&](hb_position_t units) { return style.face->in_ems(units) * style.scale; };
    for (unsigned index = 0; index < count; ++index) {
        const hb_glyph_position_t& place = places[index];
        const Vec2 pen{shaped_.width + in_ems(place.x_offset), -in_ems(place.y_offset)};
        shaped_.glyphs.push_back({style.face, glyphs[index].codepoint, pen, glyphs[index].cluster});
        Cluster& cluster = shaped_.clusters[glyphs[index].cluster];
        if (!cluster.begins) cluster = {true, is_leftwards, shaped_.width};
        cluster.width += in_ems(place.x_advance);
        shaped_.width += in_ems(place.x_advance);
    }
    // Unseen characters may have left no glyph.
    if (Cluster& first = shaped_.clusters[run.first]; !first.begins)
        first = {true, is_leftwards, shaped_.width};
}

const ShapedLine& Paragraph::shape(std::size_t first, std::size_t end, LineEnd line_end,
                                   std::uint32_t ellipsis_span) {
    Characters line = characters_.subspan(first, end - first);
    auto styles = std::span(styles_).subspan(first, end - first);
    if (line_end != LineEnd::Plain) {
        line_characters_.assign(line.begin(), line.end());
        line_styles_.assign(styles.begin(), styles.end());
        if (line_end == LineEnd::Hyphen) {
            // A soft hyphen has the font and the direction of the letter before it, so the two are shaped
            // together.
            line_characters_.back() = '-';
            Face*& face = line_styles_.back().face;
            face = face_for('-', nullptr, *face, setting_.faces);
        } else {
            // At the paragraph's own level, it stands where the line ends whatever comes before it.
            const TextSpan& span = setting_.spans[ellipsis_span];
            line_characters_.push_back(ELLIPSIS);
            line_styles_.push_back({face_for(ELLIPSIS, nullptr, *span.face, setting_.faces), HB_SCRIPT_COMMON,
                                    is_right_to_left_ ? 1 : 0, span.scale});
        }
        line = line_characters_;
        styles = line_styles_;
    }
    shaped_.glyphs.clear();
    shaped_.clusters.assign(line.size(), {});
    shaped_.width = 0;
    find_runs(styles);
    for (const Run& run : runs_) shape_run(line, run);
    return shaped_;
}

} // namespace keel::text
