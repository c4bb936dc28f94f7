#pragma once

#include <keel/assets/assets.hpp>
#include <keel/text/text_label.hpp>

#include <memory>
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

/// A resource that turns text into lines of glyphs, and remembers the result. It needs no window.
class Fonts {
public:
    explicit Fonts(const Assets& assets);
    ~Fonts();

    static void keel_access(Access& access) { access.resource<const Assets>(); }

    TextMetrics measure(const TextLabel& label);

    /// Tried in order for a character that a label's font lacks. The built-in font is tried last.
    void set_fallbacks(std::vector<Handle<Font>> fonts);

    /// How many times a text has been shaped, rather than remembered.
    std::size_t shaped_count() const;

private:
    friend class TextRenderer;
    friend Fonts& setup_fonts(World& world);

    std::unique_ptr<text::LayoutCache> layouts_;
};
KEEL_NEEDS(Fonts, keel::setup_text)

/// For measuring, and for loading scenes, without drawing. `setup_text` does this.
Fonts& setup_fonts(World& world);

} // namespace keel
