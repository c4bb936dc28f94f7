#pragma once

#include <keel/assets/assets.hpp>
#include <keel/text/icon.hpp>
#include <keel/text/text_label.hpp>

#include <memory>
#include <span>
#include <vector>

namespace keel {

namespace places {
/// Forgets the shapes of text that has gone out of use.
inline constexpr Place FONTS{"fonts", Phase::PostRender, 900};
} // namespace places

/// In the label's own units, before any transform, and without its outline.
struct TextMetrics {
    Vec2 size{};
    /// From the top to the first line's baseline.
    float baseline = 0;
    int lines = 0;
};

/// What a reader takes for one character: a letter with its accents, an emoji, an icon, a space or a newline.
struct Grapheme {
    /// Bytes of `Fonts::shown_text`.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Its advance by its line's height, in the label's units from the label's position, y down. A newline,
    /// and a space at which a line wraps, have no width.
    Rect rect{};
    int line = 0;
    bool is_right_to_left = false;
};

/// A resource that turns text into lines of glyphs, and remembers the result. It needs no window.
///
/// In a tick it measures the source text of what `tr` made, so the simulation never learns the language.
class Fonts {
public:
    explicit Fonts(const Assets& assets);
    ~Fonts();

    static void keel_access(Access& access);

    TextMetrics measure(const TextLabel& label);
    /// The `TextLabel::revealed` at which all of it shows.
    int count_graphemes(const TextLabel& label);
    /// Whether `max_lines` left something out.
    bool is_truncated(const TextLabel& label);
    /// In reading order, whatever is `revealed`. A ligature is divided evenly. Good until the next call.
    std::span<const Grapheme> graphemes(const TextLabel& label);
    /// Translated, without tags, and with any ellipsis. An icon is U+FFFC. Good until the frame ends.
    std::string_view shown_text(const TextLabel& label);

    /// Tried in order for a character that a label's font lacks. The built-in font is tried last.
    void set_fallbacks(std::vector<Handle<Font>> fonts);
    /// For [font=NAME] and [icon=NAME] in markup. Adding a name again replaces it.
    void add_font(std::string name, Handle<Font> font);
    void add_icon(std::string name, Icon icon);

    /// How many times a text has been shaped, rather than remembered.
    std::size_t shaped_count() const;

private:
    friend class TextRenderer;
    friend Fonts& setup_fonts(World& world);

    std::unique_ptr<text::LayoutCache> layouts_;
    std::vector<Grapheme> graphemes_;
};
KEEL_NEEDS(Fonts, keel::setup_text)

/// For measuring, and for loading scenes, without drawing. `setup_text` does this.
Fonts& setup_fonts(World& world);

} // namespace keel
