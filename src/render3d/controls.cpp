#include "setup.hpp"

#include <keel/input/input.hpp>
#include <keel/render3d/camera.hpp>
#include <keel/render3d/controls.hpp>
#include <keel/render3d/renderer3d.hpp>
#include <keel/transform/hierarchy.hpp>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <optional>

namespace keel::render3d {
namespace {

/// A positive `pitch` looks up.
Quat heading(float yaw, float pitch) {
    return glm::angleAxis(yaw, Vec3(0, 1, 0)) * glm::angleAxis(pitch, Vec3(1, 0, 0));
}

/// Closes that share of the gap to the followed entity, or all of it for a new one.
void catch_up(const World& world, OrbitControls& orbit, float share, bool is_drawn = false) {
    if (orbit.follow && !world.is_alive(orbit.follow)) return;
    const Vec3 position = is_drawn ? world.resource<Renderer3D>().drawn_position(orbit.follow)
                                   : Vec3(world_matrix(world, orbit.follow)[3]);
    const bool is_new = std::exchange(orbit.followed, orbit.follow) != orbit.follow;
    orbit.followed_position = is_new || share == 1 ? position : mix(orbit.followed_position, position, share);
}

/// From the space of the entity's Transform3D to the world. Nothing if they are the same.
std::optional<Mat4> parent_space(const World& world, Entity entity) {
    const auto* parent = world.get<Parent>(entity);
    if (!parent) return std::nullopt;
    const Mat4 matrix = world_matrix(world, parent->entity);
    return matrix == Mat4{1} ? std::nullopt : std::optional(matrix);
}

void place_in_orbit(const World& world, Entity camera, const OrbitControls& orbit, Transform3D& transform) {
    const Quat rotation = heading(orbit.yaw, -orbit.pitch);
    const Vec3 position = orbit.target + orbit.followed_position + rotation * Vec3(0, 0, orbit.distance);
    // What it follows is in the world. With nothing to follow, it circles a point of its parent's.
    const std::optional<Mat4> space = orbit.follow ? parent_space(world, camera) : std::nullopt;
    if (!space) {
        transform.position = position;
        transform.rotation = rotation;
    } else if (std::isnormal(glm::determinant(*space))) {
        const Mat4 local = glm::inverse(*space) * to_matrix(Transform3D{position, rotation});
        transform.position = local[3];
        transform.rotation = look_at({}, -local[2], local[1]).rotation;
    }
}

const InputState& devices_for(const World& world, Entity camera) {
    if (!camera.is_local() && world.resource<Input>().is_online()) {
        throw Error("online, the camera controls of " + to_string(camera) +
                    " would be every player's: spawn the camera with keel::Local{}");
    }
    return world.resource<InputState>();
}

/// `Filters` choose the side.
template <class... Filters>
void steer_orbits(World& world, Query<Entity, OrbitControls, Transform3D, Filters...> cameras,
                  EventReader<Teleported> teleports, float dt) {
    constexpr float ZOOM_A_NOTCH = 0.88F;
    for (auto [camera, orbit, transform] : cameras) {
        const InputState& input = devices_for(world, camera);
        const Vec2 pan = input.mouse_drag(MouseButton::Middle);
        if (const Vec2 drag = input.mouse_drag(orbit.button); drag != Vec2(0)) {
            orbit.yaw -= drag.x * orbit.sensitivity;
            orbit.pitch += drag.y * orbit.sensitivity;
        } else if (orbit.can_pan && pan != Vec2(0)) {
            const float metres_a_pixel =
                orbit.distance / static_cast<float>(std::max(input.window_size().y, 1));
            orbit.target += heading(orbit.yaw, -orbit.pitch) * Vec3(-pan.x, pan.y, 0) * metres_a_pixel;
        }
        orbit.pitch = clamp(orbit.pitch, orbit.min_pitch, orbit.max_pitch);
        orbit.distance = clamp(orbit.distance * std::pow(ZOOM_A_NOTCH, input.scroll().y), orbit.min_distance,
                               orbit.max_distance);
        const bool jumps =
            orbit.half_life <= 0 || std::ranges::count(teleports, orbit.follow, &Teleported::entity) > 0;
        catch_up(world, orbit, jumps ? 1 : 1 - std::exp2(-dt / orbit.half_life), camera.is_local());
        place_in_orbit(world, camera, orbit, transform);
    }
}

template <class... Filters>
void steer_fliers(const World& world, Query<Entity, const FlyControls, Transform3D, Filters...> cameras,
                  float dt) {
    constexpr float STEEPEST = 1.55F;
    constexpr float HURRY = 4;
    for (auto [camera, fly, transform] : cameras) {
        const InputState& input = devices_for(world, camera);
        // The view takes neither the scale nor the mirror of a parent, so the controls must not.
        const std::optional<Mat4> space = parent_space(world, camera);
        const float handedness = space && glm::determinant(*space) < 0 ? -1 : 1;
        const Vec2 drag = fly.button ? input.mouse_drag(*fly.button) : input.mouse_delta();
        const Vec2 turn = drag * Vec2(handedness, 1) * fly.sensitivity;
        if (turn != Vec2(0)) {
            const Vec3 right = transform.rotation * Vec3(1, 0, 0);
            const float pitch = std::asin(clamp((transform.rotation * Vec3(0, 0, -1)).y, -1.0F, 1.0F));
            transform.rotation =
                heading(std::atan2(-right.z, right.x) - turn.x, clamp(pitch - turn.y, -STEEPEST, STEEPEST));
        }
        const Vec3 way = transform.rotation * Vec3(input.key_axis(Key::A, Key::D) * handedness, 0,
                                                   input.key_axis(Key::W, Key::S)) +
                         Vec3(0, input.key_axis(Key::Q, Key::E), 0);
        const bool hurries = input.is_key_down(Key::LeftShift) || input.is_key_down(Key::RightShift);
        const float metres = space ? length(glm::mat3(*space) * way) : length(way);
        if (metres > 0) transform.position += way / metres * fly.speed * (hurries ? HURRY : 1) * dt;
    }
}

} // namespace

void add_camera_controls(World& world) {
    // Or the first frames would slide there from wherever it was spawned.
    world.on_add<OrbitControls>(
        [](World& own, Entity entity) {
            auto* orbit = own.get<OrbitControls>(entity);
            auto* transform = own.get<Transform3D>(entity);
            if (!orbit || !transform) return;
            catch_up(own, *orbit, 0);
            place_in_orbit(own, entity, *orbit, *transform);
        },
        {.local_too = true});
    world.system(places::ORBIT_CONTROLS, steer_orbits<>);
    world.system(places::FLY_CONTROLS, steer_fliers<>);
    world.system(places::LOCAL_CAMERA_CONTROLS,
                 [](World& own, Query<Entity, OrbitControls, Transform3D, With<Local>> orbits,
                    Query<Entity, const FlyControls, Transform3D, With<Local>> fliers,
                    EventReader<Teleported> teleports, float dt) {
                     steer_orbits(own, orbits, teleports, dt);
                     steer_fliers(own, fliers, dt);
                 });
}

} // namespace keel::render3d
