// A paragraph is shaped whole to learn where it must break, then line by line, since the order of mixed
// directions and the joining of letters both depend on where a line ends.
#include "typesetter.hpp"

#include <algorithm>

namespace keel::text {
namespace {

constexpr std::size_t SPACES_IN_TAB = 4;
/// In ems, so that text fits the width that it was measured to have.
constexpr float WRAP_SLACK = 0.001F;

bool ends_paragraph(std::uint32_t character) {
    return std::u32string_view(U"\n\r\v\f\x85\u2028\u2029").find(character) != std::u32string_view::npos;
}

void add_line(Layout& layout, const ShapedLine& line, const LayoutRules& rules) {
    const Face& face = *layout.faces.front();
    const Vec2 start{-line.width * share_before(rules.align),
                     static_cast<float>(layout.lines++) * face.line_height() * rules.line_spacing};
    for (const PlacedGlyph& glyph : line.glyphs) {
        layout.glyphs.push_back({glyph.face, glyph.index, start + glyph.pen});
        layout.reach = std::max(layout.reach, glyph.face->reach());
    }
    layout.size = {std::max(layout.size.x, line.width), face.ascent() + start.y + face.descent()};
}

} // namespace

/// Each invalid byte becomes U+FFFD.
void Typesetter::decode(std::string_view text) {
    hb_buffer_clear_contents(decoder_.get());
    hb_buffer_add_utf8(decoder_.get(), text.data(), static_cast<int>(text.size()), 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t* decoded = hb_buffer_get_glyph_infos(decoder_.get(), &count);

    characters_.clear();
    for (const hb_glyph_info_t& info : std::span(decoded, count)) {
        if (info.codepoint == '\t')
            characters_.insert(characters_.end(), SPACES_IN_TAB, ' ');
        else if (info.codepoint == '\n' && !characters_.empty() && characters_.back() == '\r')
            characters_.back() = '\n';
        else
            characters_.push_back(info.codepoint);
    }
}

/// The last place before `limit` at which the line may end. A word that is too long alone is cut between
/// clusters. With nowhere to cut, it is `first`.
std::size_t Typesetter::end_before(Characters paragraph, std::size_t first, std::size_t limit) const {
    for (std::size_t end = limit - 1; end > first; --end)
        if (breaker_.may_break_after(end - 1)) return end;
    for (std::size_t end = limit - 1; end > first; --end)
        if (advances_[end] > 0 && paragraph[end] != ' ') return end;
    return first;
}

/// As much as seems to fit. Spaces may hang past the edge.
std::size_t Typesetter::estimate_end(Characters paragraph, std::size_t first, float width) const {
    float used = 0;
    for (std::size_t at = first; at < paragraph.size(); ++at) {
        const bool has_letter = used > 0;
        used += advances_[at];
        if (used <= width || !has_letter || advances_[at] <= 0 || paragraph[at] == ' ') continue;
        // What does not fit may be a ligature that a soft hyphen divides.
        for (std::size_t inside = at + 1; inside < paragraph.size() && advances_[inside] == 0; ++inside)
            if (paragraph[inside] == SOFT_HYPHEN && breaker_.may_break_after(inside)) return inside + 1;
        return end_before(paragraph, first, at + 1);
    }
    return paragraph.size();
}

const ShapedLine& Typesetter::shape_line(Characters paragraph, std::size_t first, std::size_t end) {
    const bool is_hyphenated = paragraph[end - 1] == SOFT_HYPHEN && breaker_.may_break_after(end - 1);
    while (end > first && paragraph[end - 1] == ' ') --end;
    return paragraph_.shape(paragraph.subspan(first, end - first), is_hyphenated);
}

void Typesetter::add_paragraph(Layout& layout, Characters characters, const LayoutRules& rules) {
    paragraph_.assign(characters, layout.faces);
    const ShapedLine& whole = paragraph_.shape(characters);
    const float width = rules.wrap_width + WRAP_SLACK;
    if (rules.wrap_width == 0 || whole.width <= width) return add_line(layout, whole, rules);

    advances_ = whole.advances;
    breaker_.assign(characters);
    for (std::size_t first = 0; first < characters.size();) {
        std::size_t end = estimate_end(characters, first, width);
        const ShapedLine* line = &shape_line(characters, first, end);
        // A line can be wider by itself than it was in the paragraph, above all if it gains a hyphen.
        while (line->width > width && end_before(characters, first, end) > first) {
            end = end_before(characters, first, end);
            line = &shape_line(characters, first, end);
        }
        add_line(layout, *line, rules);
        first = end;
    }
}

Layout Typesetter::lay_out(std::string_view text, const FaceChain& faces, const LayoutRules& rules,
                           std::pmr::memory_resource& memory) {
    Layout layout{.faces = FaceChain(faces, &memory),
                  .glyphs = std::pmr::vector<PlacedGlyph>(&memory),
                  .baseline = faces.front()->ascent()};
    decode(text);
    layout.glyphs.reserve(characters_.size());
    for (auto first = characters_.begin();; ++first) {
        const auto last = std::find_if(first, characters_.end(), ends_paragraph);
        add_paragraph(layout, {first, last}, rules);
        if (last == characters_.end()) return layout;
        first = last;
    }
}

} // namespace keel::text
