#pragma once

#include <keel/ecs/type_info.hpp>
#include <keel/model/animation_player.hpp>
#include <keel/model/instance.hpp>
#include <keel/render3d/billboard.hpp>
#include <keel/render3d/camera.hpp>
#include <keel/render3d/controls.hpp>
#include <keel/render3d/environment.hpp>
#include <keel/render3d/lights.hpp>

#include <memory>
#include <span>

namespace keel {

namespace places {
/// Notes where everything is before the tick moves it.
inline constexpr Place POSES_3D_BEFORE{"3D poses before", Phase::PreUpdate, -1000};
/// From here on, `Renderer3D::drawn_pose` is this frame's.
inline constexpr Place POSES_3D_BLEND{"3D poses blend", Phase::PreRender, -800};
/// All of the renderer's work on the CPU: it poses, culls and sorts.
inline constexpr Place GATHER_3D{"gather 3D", Phase::Render, 90};
inline constexpr Place DRAW_3D{"draw 3D", Phase::Render, 100};
} // namespace places

struct Renderer3DOptions {
    /// Draws each frame between the last two ticks, which is smooth at any frame rate and up to a tick late.
    bool interpolate = true;
    /// A move of more than this in one tick is shown as a jump. For a shorter jump, emit Teleported.
    float teleport_distance = 5;
    /// Texels a side of each of the sun's four shadow maps, from 16 to 8192, or as many as the GPU allows.
    int shadow_resolution = 2048;
};

struct RenderStats3D {
    /// Meshes, billboards and specks in view.
    std::size_t drawn = 0;
    /// Outside the view.
    std::size_t culled = 0;
    /// For what is in view. The sky and the post-processing are not counted.
    std::size_t draw_calls = 0;
    /// For all four shadow maps.
    std::size_t shadow_draw_calls = 0;
    /// In view.
    std::size_t triangles = 0;
    /// Point and spot lights in view.
    std::size_t lights = 0;
    /// On the GPU.
    std::size_t meshes = 0;
    std::size_t textures = 0;
};

/// A resource that draws every entity with a Transform3D and a MeshRenderer or a Billboard.
class Renderer3D {
public:
    explicit Renderer3D(World& world, const Renderer3DOptions& options = {});
    ~Renderer3D();

    static void keel_access(Access& access) { access.run_alone(); }

    /// The view of the last frame. Ticks cannot ask for it, nor for drawn poses.
    const View3D& view() const;
    /// The counts of the last frame.
    const RenderStats3D& stats() const;
    /// Where in the world an entity appears this frame. Both throw for a pending entity.
    Vec3 drawn_position(Entity entity) const { return drawn_pose(entity)[3]; }
    Mat4 drawn_pose(Entity entity) const;

    /// Shows them in this frame only: call it from a render system before GATHER_3D. Each is sorted
    /// among all that is translucent, and they take one draw call unless a mesh comes between them.
    void draw_specks(std::span<const Speck> specks, const SpeckLook& look = {});

private:
    friend Renderer3D& setup_renderer_3d(World& world);
    friend Renderer3D& setup_renderer_3d(World& world, const Renderer3DOptions& options);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};
KEEL_NEEDS(Renderer3D, keel::setup_renderer_3d)

/// Takes an App, and sets up models and the camera controls too. Later calls return the same renderer, and
/// change its options only if they give some.
Renderer3D& setup_renderer_3d(World& world);
Renderer3D& setup_renderer_3d(World& world, const Renderer3DOptions& options);

} // namespace keel
