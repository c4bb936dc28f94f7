// A paragraph is shaped whole to learn where it must break, then line by line, since the order of mixed
// directions and the joining of letters both depend on where a line ends.
#include "text/layout.hpp"

#include "text/paragraph.hpp"

#include <linebreak.h>

#include <algorithm>
#include <mutex>

namespace keel::text {
namespace {

constexpr std::size_t SPACES_IN_TAB = 4;
/// In ems, so that text fits the width that it was measured to have.
constexpr float WRAP_SLACK = 0.001F;

/// Each invalid byte becomes U+FFFD.
std::vector<std::uint32_t> decode(std::string_view text) {
    const Owned<hb_buffer_t*, hb_buffer_destroy> buffer(hb_buffer_create());
    hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()), 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t* decoded = hb_buffer_get_glyph_infos(buffer.get(), &count);

    std::vector<std::uint32_t> characters;
    for (const hb_glyph_info_t& info : std::span(decoded, count)) {
        if (info.codepoint == '\t')
            characters.insert(characters.end(), SPACES_IN_TAB, ' ');
        else if (info.codepoint == '\n' && !characters.empty() && characters.back() == '\r')
            characters.back() = '\n';
        else
            characters.push_back(info.codepoint);
    }
    return characters;
}

bool ends_paragraph(std::uint32_t character) {
    return std::u32string_view(U"\n\r\v\f\x85\u2028\u2029").find(character) != std::u32string_view::npos;
}

/// By Unicode's rules: for each character, whether a line may end after it.
std::vector<char> breaks_in(Characters paragraph) {
    static std::once_flag once;
    std::call_once(once, init_linebreak);
    std::vector<char> breaks(paragraph.size());
    set_linebreaks_utf32(paragraph.data(), paragraph.size(), nullptr, breaks.data());
    return breaks;
}

/// Fills each line in turn. Spaces may hang past the edge, and a word that is too long alone is cut.
std::vector<Characters> wrap(Characters paragraph, const std::vector<float>& advances, float width) {
    const std::vector<char> breaks = breaks_in(paragraph);
    std::vector<Characters> lines;
    for (std::size_t first = 0; first < paragraph.size();) {
        std::size_t end = first;
        std::size_t after_word = first;
        for (float used = 0; end < paragraph.size(); ++end) {
            used += advances[end];
            if (used > width && end > first && advances[end] > 0 && paragraph[end] != ' ') break;
            if (breaks[end] != LINEBREAK_NOBREAK) after_word = end + 1;
        }
        if (after_word > first) end = after_word;
        Characters line = paragraph.subspan(first, end - first);
        while (!line.empty() && line.back() == ' ') line = line.first(line.size() - 1);
        lines.push_back(line);
        first = end;
    }
    return lines;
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

void add_paragraph(Layout& layout, Characters characters, const LayoutRules& rules) {
    const Paragraph paragraph(characters, layout.faces);
    const ShapedLine whole = paragraph.shape(characters);
    const float width = rules.wrap_width + WRAP_SLACK;
    if (rules.wrap_width == 0 || whole.width <= width) return add_line(layout, whole, rules);
    for (const Characters line : wrap(characters, whole.advances, width))
        add_line(layout, paragraph.shape(line), rules);
}

} // namespace

Layout lay_out(std::string_view text, FaceChain faces, const LayoutRules& rules) {
    Layout layout{.faces = std::move(faces)};
    layout.baseline = layout.faces.front()->ascent();
    const std::vector<std::uint32_t> characters = decode(text);
    for (auto first = characters.begin();; ++first) {
        const auto last = std::find_if(first, characters.end(), ends_paragraph);
        add_paragraph(layout, {first, last}, rules);
        if (last == characters.end()) return layout;
        first = last;
    }
}

} // namespace keel::text
