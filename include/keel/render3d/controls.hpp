// Ready-made ways to steer a camera. Each writes its entity's Transform3D once a tick, or on a local entity
// once a frame. Online, each player needs a camera of their own, so it must be local.
#pragma once

#include <keel/ecs/phase.hpp>
#include <keel/input/keys.hpp>
#include <keel/transform/transform.hpp>

namespace keel {

namespace places {
/// After physics and a game's own systems, so that a target that moved in this tick is followed in it.
inline constexpr Place ORBIT_CONTROLS{"orbit controls", Phase::PostUpdate, 800};
inline constexpr Place FLY_CONTROLS{"fly controls", Phase::Update, -100};
/// Both kinds, on local entities. They follow what is drawn.
inline constexpr Place LOCAL_CAMERA_CONTROLS{"local camera controls", Phase::PreRender, -790};
} // namespace places

/// Dragging turns the view around a target, the wheel zooms, and the middle button pans.
struct OrbitControls {
    Vec3 target{};
    float distance = 6;
    /// Radians around the y axis. At zero, it looks along -z.
    float yaw = 0;
    /// Radians above the target.
    float pitch = 0.4F;
    /// If it names an entity, `target` is measured from that one's position, or from its last if it is gone.
    /// The orbit is then in the world, whatever the camera's Parent; otherwise it is in the parent's space.
    Entity follow{};
    /// Seconds to close half of the gap to that entity; zero locks on. A new or Teleported one is jumped to.
    float half_life = 0;
    MouseButton button = MouseButton::Left;
    /// Radians a pixel.
    float sensitivity = 0.006F;
    float min_distance = 0.2F;
    float max_distance = 500;
    float min_pitch = -1.55F;
    float max_pitch = 1.55F;
    bool can_pan = true;

    // Written by the engine.

    /// What `follow` named in the last tick, and how far the view has come after it.
    Entity followed{};
    Vec3 followed_position{};
};
KEEL_REFLECT(keel::OrbitControls, target, distance, yaw, pitch, follow, half_life, button, sensitivity,
             min_distance, max_distance, min_pitch, max_pitch, can_pan, followed, followed_position)
KEEL_NEEDS(OrbitControls, keel::setup_renderer_3d, Transform3D)

/// W, A, S and D move, E and Q rise and sink, Shift hurries, and dragging looks around.
struct FlyControls {
    /// Metres a second.
    float speed = 6;
    /// Radians a pixel.
    float sensitivity = 0.003F;
    /// With none, the mouse always looks around: for a captured cursor.
    std::optional<MouseButton> button = MouseButton::Right;
};
KEEL_REFLECT(keel::FlyControls, speed, sensitivity, button)
KEEL_NEEDS(FlyControls, keel::setup_renderer_3d, Transform3D)

} // namespace keel
