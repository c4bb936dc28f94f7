#pragma once

#include <keel/render2d/renderer2d.hpp>
#include <keel/text/fonts.hpp>

#include <functional>

namespace keel {

namespace places {
/// Ends the frame of the text that `TextRenderer::draw` was given.
inline constexpr Place TEXT_END{"text end", Phase::PostRender, 300};
} // namespace places

struct TextStats {
    /// Glyph pictures made since the start.
    std::size_t rasterized = 0;
    /// The size of the textures that hold them.
    std::size_t atlas_bytes = 0;
};

/// How one grapheme differs from the rest of its label.
struct GraphemeEffect {
    /// In the label's units, y down.
    Vec2 offset{};
    /// Multiplies its colour. Outlines, icons and colour emoji take only the alpha.
    Color tint{};
};

/// Called at once for each of a label's graphemes, which `index` counts from zero.
using TextEffect = std::function<GraphemeEffect(int index, const Grapheme& grapheme)>;

/// A resource that draws every entity with a TextLabel.
class TextRenderer {
public:
    explicit TextRenderer(World& world);
    ~TextRenderer();

    static void keel_access(Access& access) { access.run_alone(); }

    /// Draws text for one frame, with no entity. Call it from a render system; for world space, from one that
    /// runs before `places::DRAW_2D`.
    void draw(const TextLabel& label, Vec2 position = {});
    void draw(const TextLabel& label, Vec2 position, const TextEffect& effect);

    /// For a source added to Renderer2D: draws at once, in the painter's space whatever the label's.
    void paint(Painter& painter, const TextLabel& label, const Affine2D& pose);
    void paint(Painter& painter, const TextLabel& label, const Affine2D& pose, const TextEffect& effect);

    /// `paint` in two halves, so that many labels cost one upload of new glyphs. Flush before the source
    /// returns. The painter's clip must be the same for both.
    void queue(Painter& painter, const TextLabel& label, const Affine2D& pose);
    void flush(Painter& painter);

    TextStats stats() const;

private:
    friend TextRenderer& setup_text(World& world);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};
KEEL_NEEDS(TextRenderer, keel::setup_text)

/// Takes an App, and sets up the 2D renderer too. Later calls return the same renderer.
TextRenderer& setup_text(World& world);

} // namespace keel
