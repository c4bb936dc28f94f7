#pragma once

#include "layout.hpp"

#include <fribidi.h>

#include <span>

namespace keel::text {

using Characters = std::span<const std::uint32_t>;

/// Unseen, unless a line breaks after it.
constexpr std::uint32_t SOFT_HYPHEN = 0xAD;

struct ShapedLine {
    /// From left to right.
    std::vector<PlacedGlyph> glyphs{};
    /// For each character, the width of the cluster that begins with it.
    std::vector<float> advances{};
    float width = 0;
};

/// Text with no newline, in which each character has been given a font, a script and a direction. One is used
/// for text after text, so that its memory is too.
class Paragraph {
public:
    void assign(Characters characters, const FaceChain& faces);

    /// `line` is a part of this paragraph's characters. If it `is_hyphenated`, it ends in a soft hyphen,
    /// which is shown. Good until the next call.
    const ShapedLine& shape(Characters line, bool is_hyphenated = false);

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

    void find_levels();
    void find_runs(std::span<const Style> styles);

    Characters characters_;
    const FaceChain* faces_ = nullptr;
    std::vector<FriBidiCharType> types_;
    std::vector<FriBidiBracketType> brackets_;
    std::vector<FriBidiLevel> levels_;
    std::vector<Style> styles_;
    /// A copy of a hyphenated line.
    std::vector<std::uint32_t> line_characters_;
    std::vector<Style> line_styles_;
    /// From left to right.
    std::vector<Run> runs_;
    ShapedLine shaped_;
    Owned<hb_buffer_t*, hb_buffer_destroy> buffer_{hb_buffer_create()};
};

} // namespace keel::text
