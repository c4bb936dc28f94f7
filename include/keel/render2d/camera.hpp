#pragma once

#include <keel/core/math.hpp>
#include <keel/ecs/type_info.hpp>

namespace keel {

/// The one on the entity with the lowest id is used. With none, world (0, 0) is the window's bottom-left
/// corner. It is presentation, so either a simulation system or a render system may move it.
struct Camera2D {
    /// The world position at the centre of the window.
    Vec2 position{};
    /// Logical pixels for each world unit.
    float zoom = 1;
    /// Radians. The camera turns counter-clockwise, so the picture turns clockwise.
    float rotation = 0;

    bool operator==(const Camera2D&) const = default;
};
KEEL_REFLECT(keel::Camera2D, position, zoom, rotation)
KEEL_PRESENTATION(Camera2D)

/// A camera in a window. Screen positions are in logical pixels from the top-left corner, with y down.
struct View2D {
    Camera2D camera{};
    Vec2 size{};

    Vec2 screen_to_world(Vec2 screen) const;
    Vec2 world_to_screen(Vec2 world) const;
    /// The smallest world rectangle that holds all that is in view.
    Rect bounds() const;
};

} // namespace keel
