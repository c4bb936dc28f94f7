#pragma once

#include "face.hpp"

#include <keel/text/text_label.hpp>

#include <memory_resource>

namespace keel::text {

/// In the order in which they are tried. The last one draws the box for a character that none has.
using FaceChain = std::pmr::vector<std::shared_ptr<Face>>;

/// Lengths are in ems, so one layout serves every size.
struct LayoutRules {
    float wrap_width = 0;
    float line_spacing = 1;
    TextAlign align = TextAlign::Left;

    bool operator==(const LayoutRules&) const = default;
};

struct PlacedGlyph {
    Face* face = nullptr;
    std::uint32_t index = 0;
    /// From the point of alignment on the first baseline, y down.
    Vec2 pen{};
};

struct Layout {
    FaceChain faces{};
    std::pmr::vector<PlacedGlyph> glyphs{};
    Vec2 size{};
    float baseline = 0;
    int lines = 0;
    /// No glyph goes further from its pen.
    float reach = 0;
};

/// How much of a line lies left of its point of alignment.
constexpr float share_before(TextAlign align) {
    if (align == TextAlign::Center) return 0.5F;
    return align == TextAlign::Right ? 1 : 0;
}

} // namespace keel::text
