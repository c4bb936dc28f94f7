// Components for an entity with a Camera2D. They are presentation, and move the camera once a frame.
#pragma once

#include <keel/core/math.hpp>
#include <keel/ecs/entity.hpp>
#include <keel/render2d/camera.hpp>

#include <optional>

namespace keel {

/// The camera jumps to a new or Teleported target, and otherwise eases after it.
struct CameraFollow2D {
    Entity target{};
    /// Seconds to close half of the gap; zero locks on.
    float half_life = 0.1F;
    /// The view stays inside this part of the world, or is centred on it where it is the larger.
    std::optional<Rect> bounds{};
    /// The size of the rectangle in which the target moves without moving the camera.
    Vec2 dead_zone{};
    /// From the target to the point looked at.
    Vec2 offset{};
};
KEEL_REFLECT(keel::CameraFollow2D, target, half_life, bounds, dead_zone, offset)
KEEL_PRESENTATION(CameraFollow2D)
KEEL_NEEDS(CameraFollow2D, keel::setup_animation, Camera2D)

/// Writes the camera's `offset`, and returns it to zero when it is removed.
struct CameraShake2D {
    /// From 0 to 1. Add to it for each jolt. The shake goes with its square, so small jolts stay subtle.
    float trauma = 0;
    /// In screen pixels, at full trauma.
    float amplitude = 24;
    /// Changes of direction a second.
    float frequency = 25;
    /// Trauma lost a second.
    float decay = 1.5F;
};
KEEL_REFLECT(keel::CameraShake2D, trauma, amplitude, frequency, decay)
KEEL_PRESENTATION(CameraShake2D)
KEEL_NEEDS(CameraShake2D, keel::setup_animation, Camera2D)

} // namespace keel
