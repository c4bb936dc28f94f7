#pragma once

#include <keel/render2d/renderer2d.hpp>
#include <keel/text/fonts.hpp>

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

/// A resource that draws every entity with a TextLabel.
class TextRenderer {
public:
    explicit TextRenderer(World& world);
    ~TextRenderer();

    static void keel_access(Access& access) { access.run_alone(); }

    /// Draws text for one frame, with no entity. Call it from a render system; for world space, from one that
    /// runs before `places::DRAW_2D`.
    void draw(const TextLabel& label, Vec2 position = {});

    /// For a source added to Renderer2D: draws at once, in the painter's space whatever the label's.
    void paint(Painter& painter, const TextLabel& label, const Affine2D& pose);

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
