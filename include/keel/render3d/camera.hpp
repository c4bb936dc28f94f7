#pragma once

#include <keel/ecs/world.hpp>
#include <keel/transform/transform.hpp>

#include <optional>

namespace keel {

enum class Projection { Perspective, Orthographic };
KEEL_REFLECT_ENUM(keel::Projection, Perspective, Orthographic)

/// Looks along the -z of its entity's Transform3D, whose scale it ignores. The active one on the entity with
/// the lowest id is used. With none, the view is from (3, 2.5, 5) to the origin.
struct Camera3D {
    Projection projection = Projection::Perspective;
    /// Of a perspective view: radians from its bottom edge to its top.
    float fov = PI / 3;
    /// Of an orthographic view: metres from its bottom edge to its top.
    float height = 10;
    /// Nothing nearer or farther is drawn.
    float near_plane = 0.1F;
    float far_plane = 1000;
    bool active = true;
    /// A move and a turn in the camera's own space, added when drawing. Unlike the transform, it is
    /// presentation: for shakes, and for what a render system does to the view.
    Transform3D offset{};
};
KEEL_REFLECT(keel::Camera3D, projection, fov, height, near_plane, far_plane, active, offset)
KEEL_PRESENTATION(Camera3D)
KEEL_NEEDS(Camera3D, keel::setup_renderer_3d)

/// At `position`, with its -z towards `target`: for cameras and spot lights. A glTF model faces +z.
Transform3D look_at(Vec3 position, Vec3 target, Vec3 up = {0, 1, 0});

struct Ray3D {
    Vec3 origin{};
    /// A unit vector.
    Vec3 direction{0, 0, -1};

    Vec3 at(float distance) const { return origin + direction * distance; }
};

/// A camera in a window. Screen positions are in logical pixels from the top-left corner, with y down.
struct View3D {
    Camera3D camera{};
    /// In the world.
    Vec3 position{};
    Quat rotation{1, 0, 0, 0};
    Vec2 size{1, 1};

    /// From the camera through that point of the picture.
    Ray3D screen_ray(Vec2 screen) const;
    /// Nothing for a point behind the camera. One beside the view lies outside the window.
    std::optional<Vec2> world_to_screen(Vec3 world) const;
    /// Half the width and height of what is in view, that far ahead.
    Vec2 half_size_at(float depth) const;
    /// From the camera's own space to OpenGL's clip space.
    Mat4 projection_matrix() const;
};

/// The active camera's view as the simulation has it: not interpolated, and without the offset. A tick gets
/// the Camera3D as input, as it was when the tick began, so its rays are the same in a replay. Render systems
/// have `Renderer3D::view`.
View3D camera_view(const World& world);

} // namespace keel
