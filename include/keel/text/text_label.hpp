#pragma once

#include <keel/render2d/painter.hpp>
#include <keel/text/font.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace keel {

/// Longer text is refused.
inline constexpr std::size_t MAX_TEXT_BYTES = 65536;
/// How many tags of markup may be open at once.
inline constexpr std::size_t MAX_MARKUP_DEPTH = 32;

/// Which part of each line is at the label's position.
enum class TextAlign { Left, Center, Right };
KEEL_REFLECT_ENUM(keel::TextAlign, Left, Center, Right)

/// Which height of the whole text is at the label's position. Baseline is the first line's.
enum class VerticalAlign { Top, Middle, Baseline, Bottom };
KEEL_REFLECT_ENUM(keel::VerticalAlign, Top, Middle, Baseline, Bottom)

/// Text at the entity's Transform2D, or at the origin without one. It is presentation, so either a simulation
/// system or a render system may change it.
struct TextLabel {
    /// UTF-8. What `tr` made is shown in the player's language.
    std::string text{};
    /// None is the built-in font.
    Handle<Font> font{};
    /// The font's em, in the units of `space`.
    float size = 24;
    Color color{};
    Space space = Space::Screen;
    TextAlign align = TextAlign::Left;
    VerticalAlign vertical_align = VerticalAlign::Top;
    /// In screen space, the point that the position is measured from: (1, 1) is the bottom-right corner.
    Vec2 screen_anchor{};
    /// Longer lines are broken. Zero breaks only at newlines.
    float wrap_width = 0;
    /// Multiplies the font's distance between lines.
    float line_spacing = 1;
    /// The thickness of a rim around the letters.
    float outline = 0;
    Color outline_color{0, 0, 0};
    int layer = 0;
    bool visible = true;
    /// Whether `text` holds tags: [color=gold]...[/color], [size=1.5]...[/size], [font=NAME]...[/font] and
    /// [icon=NAME]. Then [[ is a bracket.
    bool is_markup = false;
    /// What does not fit in so many lines of `wrap_width` ends in an ellipsis. Zero allows any number.
    int max_lines = 0;
    /// How many graphemes are drawn, each where it stands in the whole text. A negative number draws all.
    int revealed = -1;
    /// Nothing is drawn outside this. It is in the coordinates of `space`, and does not move with the label.
    std::optional<Rect> clip{};
};
KEEL_REFLECT(keel::TextLabel, text, font, size, color, space, align, vertical_align, screen_anchor,
             wrap_width, line_spacing, outline, outline_color, layer, visible, is_markup, max_lines, revealed,
             clip)
KEEL_PRESENTATION(TextLabel)
KEEL_NEEDS(TextLabel, keel::setup_text)

/// Doubles each [, so that text such as a player's name stays text inside markup.
std::string escape_markup(std::string_view text);

} // namespace keel
