#pragma once

#include "face.hpp"

#include <keel/text/fonts.hpp>

#include <memory_resource>

namespace keel::text {

/// In the order in which they are tried. The last one draws the box for a character that none has.
using FaceChain = std::span<Face* const>;

/// Lengths are in ems, so one layout serves every size.
struct LayoutRules {
    float wrap_width = 0;
    float line_spacing = 1;
    TextAlign align = TextAlign::Left;
    int max_lines = 0;
    bool is_markup = false;

    bool operator==(const LayoutRules&) const = default;
};

/// A stretch of text that markup styles alike. It ends where the next begins.
struct TextSpan {
    /// A byte of the shown text.
    std::size_t begin = 0;
    std::optional<Color> color{};
    float scale = 1;
    /// The label's own if `font` is none.
    Face* face = nullptr;
    Handle<Font> font{};
    /// An icon has a span to itself.
    std::optional<Icon> icon{};
    /// Its width over its height.
    float icon_aspect = 1;
};

struct PlacedGlyph {
    /// Null for an icon.
    Face* face = nullptr;
    std::uint32_t index = 0;
    /// From the point of alignment on the first baseline, y down.
    Vec2 pen{};
    /// A ligature stands for several graphemes.
    std::uint32_t first_grapheme = 0;
    std::uint32_t grapheme_count = 1;
    std::uint32_t span = 0;
};

struct PlacedGrapheme {
    /// A byte of the shown text. It ends where the next begins.
    std::uint32_t begin = 0;
    std::uint32_t span = 0;
    /// Placed as pens are.
    Rect rect{};
    int line = 0;
    bool is_right_to_left = false;
};

struct Layout {
    explicit Layout(std::pmr::memory_resource& memory)
        : text(&memory), spans(&memory), glyphs(&memory), graphemes(&memory) {}

    /// As it is shown.
    std::pmr::string text;
    /// Never empty.
    std::pmr::vector<TextSpan> spans;
    std::pmr::vector<PlacedGlyph> glyphs;
    std::pmr::vector<PlacedGrapheme> graphemes;
    Vec2 size{};
    float baseline = 0;
    int lines = 0;
    /// No glyph goes further from its pen.
    float reach = 0;
    bool is_truncated = false;

    /// From the label's position down to the first baseline.
    float first_baseline(VerticalAlign align) const {
        switch (align) {
        case VerticalAlign::Top: return baseline;
        case VerticalAlign::Middle: return baseline - size.y / 2;
        case VerticalAlign::Bottom: return baseline - size.y;
        default: return 0;
        }
    }

    /// In the label's units.
    Grapheme grapheme(std::size_t index, const TextLabel& label) const {
        const PlacedGrapheme& placed = graphemes[index];
        const Vec2 corner = placed.rect.position + Vec2{0, first_baseline(label.vertical_align)};
        return {placed.begin,
                index + 1 < graphemes.size() ? graphemes[index + 1].begin : text.size(),
                {corner * label.size, placed.rect.size * label.size},
                placed.line,
                placed.is_right_to_left};
    }
};

/// How much of a line lies left of its point of alignment.
constexpr float share_before(TextAlign align) {
    if (align == TextAlign::Center) return 0.5F;
    return align == TextAlign::Right ? 1 : 0;
}

} // namespace keel::text
