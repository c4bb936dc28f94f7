// How tilemaps, text, particles and widgets reach the 2D renderer, and how a game adds its own kind of thing.
#pragma once

#include <keel/render2d/camera.hpp>
#include <keel/render2d/clip.hpp>
#include <keel/render2d/shader.hpp>
#include <keel/transform/affine.hpp>

#include <array>
#include <optional>

namespace keel {

namespace render2d {
class Clips;
class DrawList;
class Poses;
} // namespace render2d

enum class Space {
    /// Y up, seen through the camera.
    World,
    /// Logical pixels from the top-left corner, y down, over all of the world.
    Screen,
};
KEEL_REFLECT_ENUM(keel::Space, World, Screen)

struct Quad2D {
    /// Places the unit square, whose (0, 0) shows the picture's top-left and (1, 1) its bottom-right.
    Affine2D shape{};
    /// None is plain white.
    Handle<Texture> texture{};
    /// In texels from the top-left. With no size, the whole texture; a negative size mirrors.
    Rect region{};
    Color color{};
};

/// A rectangle with smooth edges. With the largest radius it is a circle or a round-ended line.
struct RoundedBox {
    Vec2 center{};
    Vec2 size{};
    float rotation = 0;
    float corner_radius = 0;
    /// Zero fills it. Otherwise only a border this thick is drawn, inside the edge.
    float outline = 0;
    Color color{};
};

struct PaintOptions {
    int layer = 0;
    /// In a y-sorted layer, the height at which the thing stands.
    float sort_y = 0;
    /// The shader is for quads only.
    SpriteEffect effect{};
};

/// Collects what one view shows. What falls outside it is dropped.
class Painter {
public:
    Painter(render2d::DrawList& list, render2d::Poses& poses, render2d::Clips& clips)
        : list_(list), poses_(poses), clips_(clips) {}

    Space space() const;
    /// The target's pixels for each of the view's. Rounding can make the two axes differ slightly.
    Vec2 pixel_density() const;
    /// In screen space, only its size has a meaning.
    const View2D& view() const;
    /// What is in view and inside the clip, in this painter's space.
    const Rect& bounds() const;
    /// Framebuffer pixels for each unit of this painter's space.
    float pixels_per_unit() const;
    /// From an entity's own space to the world's, as it appears this frame.
    Affine2D pose_of(Entity entity) const;
    /// What the Clip2D of an entity and those of its ancestors leave. Nothing if none has one.
    std::optional<Rect> clip_of(Entity entity) const;

    /// From now until the source returns, only pixels whose centres are inside this rectangle of the
    /// painter's space are drawn. It replaces the last clip; to nest them, pass their `intersection`. One
    /// with no area, or with a NaN, shows nothing.
    void set_clip(std::optional<Rect> clip);
    std::optional<Rect> clip() const;

    void draw(const Quad2D& quad, const PaintOptions& options = {});
    void draw(const RoundedBox& box, const PaintOptions& options = {});
    void draw_triangle(const std::array<Vec2, 3>& corners, Color color, const PaintOptions& options = {});

private:
    render2d::DrawList& list_;
    render2d::Poses& poses_;
    render2d::Clips& clips_;
};

} // namespace keel
