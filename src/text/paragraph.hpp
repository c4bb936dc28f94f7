#pragma once

#include "characters.hpp"

#include <fribidi.h>

namespace keel::text {

/// What the last character of a line is shown as, or followed by.
enum class LineEnd { Plain, Hyphen, Ellipsis };

struct ShapedGlyph {
    /// Null for an icon.
    Face* face = nullptr;
    std::uint32_t index = 0;
    Vec2 pen{};
    /// The first of the line's characters that it stands for.
    std::uint32_t cluster = 0;
};

/// Characters that were shaped into glyphs together.
struct Cluster {
    /// False for all but the first character of one.
    bool begins = false;
    bool is_right_to_left = false;
    float left = 0;
    float width = 0;
};

struct ShapedLine {
    /// From left to right.
    std::vector<ShapedGlyph> glyphs{};
    /// One for each character, an ellipsis included.
    std::vector<Cluster> clusters{};
    float width = 0;
};

/// Text with no newline, in which each character has been given a font, a script and a direction. One is used
/// for text after text, so that its memory is too.
class Paragraph {
public:
    /// What all the paragraphs of a text share.
    struct Setting {
        std::span<const TextSpan> spans{};
        FaceChain faces{};
        /// Whether the text was translated into a language that runs leftwards.
        bool prefers_right_to_left = false;
    };

    void assign(Characters characters, std::span<const CharacterOwner> owners, const Setting& setting);
    bool is_right_to_left() const { return is_right_to_left_; }

    /// The characters from `first` up to `end`. For a hyphen, the last is a soft one. An ellipsis has the
    /// style of `ellipsis_span`. Good until the next call.
    const ShapedLine& shape(std::size_t first, std::size_t end, LineEnd line_end = LineEnd::Plain,
                            std::uint32_t ellipsis_span = 0);

private:
    /// Colour is no part of it, so letters join and kern across a change of colour.
    struct Style {
        Face* face = nullptr;
        hb_script_t script = HB_SCRIPT_COMMON;
        /// Unicode's depth of embedding. Odd levels run leftwards.
        int level = 0;
        float scale = 1;
        const TextSpan* icon = nullptr;

        bool operator==(const Style&) const = default;
    };

    /// What HarfBuzz can shape in one go.
    struct Run {
        Style style{};
        unsigned first = 0;
        int length = 0;
    };

    bool is_untranslated() const;
    void find_levels();
    void find_emoji(std::span<const CharacterOwner> owners);
    void find_runs(std::span<const Style> styles);
    void shape_run(Characters line, const Run& run);

    Characters characters_;
    Setting setting_;
    bool is_right_to_left_ = false;
    std::vector<FriBidiCharType> types_;
    std::vector<FriBidiBracketType> brackets_;
    std::vector<FriBidiLevel> levels_;
    std::vector<Style> styles_;
    /// A copy of a line that ends in a hyphen or an ellipsis.
    std::vector<std::uint32_t> line_characters_;
    std::vector<Style> line_styles_;
    /// From left to right.
    std::vector<Run> runs_;
    ShapedLine shaped_;
    Owned<hb_buffer_t*, hb_buffer_destroy> buffer_{hb_buffer_create()};
};

} // namespace keel::text
