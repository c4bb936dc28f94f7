#pragma once

#include "text/layout.hpp"

#include <span>

namespace keel::text {

using Characters = std::span<const std::uint32_t>;

struct ShapedLine {
    /// From left to right.
    std::vector<PlacedGlyph> glyphs{};
    /// For each character, the width of the cluster that begins with it.
    std::vector<float> advances{};
    float width = 0;
};

/// Text with no newline, in which each character has been given a font, a script and a direction.
class Paragraph {
public:
    Paragraph(Characters characters, const FaceChain& faces);

    /// `line` is a part of this paragraph's characters.
    ShapedLine shape(Characters line) const;

private:
    struct Style {
        Face* face = nullptr;
        hb_script_t script = HB_SCRIPT_COMMON;
        /// Unicode's depth of embedding. Odd levels run leftwards.
        int level = 0;

        bool operator==(const Style&) const = default;
    };

    /// What HarfBuzz can shape in one go.
    struct Run {
        Style style{};
        unsigned first = 0;
        int length = 0;
    };

    /// From left to right.
    std::vector<Run> runs_in(Characters line) const;

    Characters characters_;
    std::vector<Style> styles_;
};

} // namespace keel::text
