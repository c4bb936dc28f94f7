#pragma once

#include <keel/assets/handle.hpp>
#include <keel/assets/texture.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>
#include <keel/ecs/type_info.hpp>

#include <limits>

namespace keel {

/// The active one on the entity with the lowest id is used. With none, world (0, 0) is the window's
/// bottom-left corner. It is presentation, so either a simulation system or a render system may move it.
/// Under a Parent it moves and turns with its entity, and its position and rotation are measured from that.
struct Camera2D {
    /// The point at the centre of the window.
    Vec2 position{};
    /// Logical pixels for each world unit.
    float zoom = 1;
    /// Radians. The camera turns counter-clockwise, so the picture turns clockwise.
    float rotation = 0;
    /// Added to `position` when drawing: for shakes, which must leave the camera where it was.
    Vec2 offset{};
    bool active = true;

    bool operator==(const Camera2D&) const = default;
};
KEEL_REFLECT(keel::Camera2D, position, zoom, rotation, offset, active)
KEEL_PRESENTATION(Camera2D)
KEEL_NEEDS(Camera2D, keel::setup_renderer_2d)

/// Draws the world into a texture each frame, before the main picture, for a minimap, a mirror or a monitor.
/// The target is any texture asset, such as a blank one of the size wanted; only the GPU's copy changes, and
/// only for as long as the camera exists. One that is not `active` keeps its last picture, and draws once
/// more only if that is lost with the OpenGL context.
struct TextureCamera2D {
    Handle<Texture> target{};
    /// Its zoom is in texels for each world unit.
    Camera2D camera{};
    Color clear_color{0, 0, 0, 0};
    /// The layers that it sees, both included.
    int first_layer = std::numeric_limits<int>::min();
    int last_layer = std::numeric_limits<int>::max();
};
KEEL_REFLECT(keel::TextureCamera2D, target, camera, clear_color, first_layer, last_layer)
KEEL_PRESENTATION(TextureCamera2D)
KEEL_NEEDS(TextureCamera2D, keel::setup_renderer_2d)

/// A camera in a window. Screen positions are in logical pixels from the top-left corner, with y down.
struct View2D {
    Camera2D camera{};
    Vec2 size{};

    Vec2 center() const { return camera.position + camera.offset; }
    Vec2 screen_to_world(Vec2 screen) const;
    Vec2 world_to_screen(Vec2 world) const;
    /// The smallest world rectangle that holds all that is in view.
    Rect bounds() const;
};

} // namespace keel
