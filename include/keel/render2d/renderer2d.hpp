#pragma once

#include <keel/ecs/world.hpp>
#include <keel/render2d/camera.hpp>
#include <keel/render2d/painter.hpp>
#include <keel/render2d/shapes.hpp>
#include <keel/render2d/sprite.hpp>
#include <keel/transform/transform.hpp>

#include <functional>
#include <memory>

namespace keel {

namespace places {
/// Notes where everything is before the tick moves it, and where the camera is afterwards.
inline constexpr Place POSES_2D_BEFORE{"2D poses before", Phase::PreUpdate, -1000};
inline constexpr Place POSES_2D_AFTER{"2D poses after", Phase::PostUpdate, 1000};
/// From here on, `Renderer2D::drawn_position` is this frame's.
inline constexpr Place POSES_2D_BLEND{"2D poses blend", Phase::PreRender, -800};
/// Before the 3D picture, which may show their targets.
inline constexpr Place TEXTURE_CAMERAS_2D{"2D texture cameras", Phase::Render, 80};
inline constexpr Place DRAW_2D{"draw 2D", Phase::Render, 200};
/// Shapes asked for since DRAW_2D, then all that is in screen space, then the screen effect.
inline constexpr Place DRAW_SCREEN{"draw screen", Phase::PostRender, 200};
} // namespace places

struct Renderer2DOptions {
    /// Draws each frame between the last two ticks, which is smooth at any frame rate and up to a tick late.
    bool interpolate = true;
    /// A move of more than this in one tick is shown as a jump. For a shorter jump, emit Teleported.
    float teleport_distance = 100;
};

/// Counted in quads: sprites, tiles, glyphs, particles and shapes.
struct RenderStats2D {
    std::size_t drawn = 0;
    /// Outside the view, or outside their clip.
    std::size_t culled = 0;
    std::size_t draw_calls = 0;
    /// On the GPU.
    std::size_t textures = 0;
};

/// A resource that draws every entity with a Transform2D and a Sprite, and what other sources add.
class Renderer2D {
public:
    explicit Renderer2D(World& world);
    ~Renderer2D();

    static void keel_access(Access& access) { access.run_alone(); }

    /// The view of the last frame. Ticks cannot ask for it, nor for drawn poses.
    const View2D& view() const;
    /// The counts of the last frame.
    const RenderStats2D& stats() const;
    /// Where in the world an entity appears this frame: what a camera in a render system should follow.
    /// These three throw for a pending entity.
    Vec2 drawn_position(Entity entity) const { return drawn_pose(entity).origin; }
    Affine2D drawn_pose(Entity entity) const;
    /// From the space of that entity's camera to the world: its drawn pose under a Parent, else the identity.
    Affine2D camera_space(Entity entity) const;
    /// This frame's `time` in shaders. So that a float can tell frames apart, it goes back by 14,200 seconds
    /// whenever it reaches 16,384.
    float shader_time() const;

    /// In a y-sorted layer, what stands lower in the world is drawn in front, as in a top-down game. Ties
    /// keep the usual order.
    void set_y_sorted(int layer, bool is_sorted = true);

    /// Adds a kind of thing to draw. `paint` is called for each view, once the drawing of that view has
    /// begun, so it must have changed any texture assets before then. Within a layer, sources draw by rank:
    /// the engine's tilemaps have -100, sprites 0, particles 100, text 200, widgets 300 and shapes 400.
    void add_source(Space space, int rank, std::function<void(Painter&)> paint);

private:
    friend Renderer2D& setup_renderer_2d(World& world);
    friend Renderer2D& setup_renderer_2d(World& world, const Renderer2DOptions& options);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};
KEEL_NEEDS(Renderer2D, keel::setup_renderer_2d)

/// Takes an App. Later calls return the same renderer, and change its options only if they give some.
Renderer2D& setup_renderer_2d(World& world);
Renderer2D& setup_renderer_2d(World& world, const Renderer2DOptions& options);

} // namespace keel
