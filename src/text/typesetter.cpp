// A paragraph is shaped whole to learn where it must break, then line by line, since the order of mixed
// directions and the joining of letters both depend on where a line ends.
#include "text/typesetter.hpp"

#include <linebreak.h>

#include <algorithm>
#include <mutex>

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

/// Fills each line in turn, by Unicode's rules. Spaces may hang past the edge, and a word that is too long
/// alone is cut.
void Typesetter::wrap(Characters paragraph, const std::vector<float>& advances, float width) {
    static std::once_flag once;
    std::call_once(once, init_linebreak);
    breaks_.resize(paragraph.size());
    set_linebreaks_utf32(paragraph.data(), paragraph.size(), nullptr, breaks_.data());

    lines_.clear();
    for (std::size_t first = 0; first < paragraph.size();) {
        std::size_t end = first;
        std::size_t after_word = first;
        for (float used = 0; end < paragraph.size(); ++end) {
            used += advances[end];
            if (used > width && end > first && advances[end] > 0 && paragraph[end] != ' ') break;
            if (breaks_[end] != LINEBREAK_NOBREAK) after_word = end + 1;
        }
        if (after_word > first) end = after_word;
        Characters line = paragraph.subspan(first, end - first);
        while (!line.empty() && line.back() == ' ') line = line.first(line.size() - 1);
        lines_.push_back(line);
        first = end;
    }
}

void Typesetter::add_paragraph(Layout& layout, Characters characters, const LayoutRules& rules) {
    paragraph_.assign(characters, layout.faces);
    const ShapedLine& whole = paragraph_.shape(characters);
    const float width = rules.wrap_width + WRAP_SLACK;
    if (rules.wrap_width == 0 || whole.width <= width) return add_line(layout, whole, rules);
    wrap(characters, whole.advances, width);
    for (const Characters line : lines_) add_line(layout, paragraph_.shape(line), rules);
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
