#include "systems.hpp"

#include <keel/core/hash.hpp>
#include <keel/core/random.hpp>
#include <keel/ecs/driver.hpp>
#include <keel/platform/window.hpp>
#include <keel/render2d/renderer2d.hpp>

#include <algorithm>

namespace keel {
namespace {

struct CameraMemory {
    /// Each camera with the target that it followed, last frame and this.
    std::vector<std::pair<Entity, Entity>> followed;
    std::vector<std::pair<Entity, Entity>> following;
    double shake_seconds = 0;
};

Vec2 kept_inside(const Rect& bounds, const View2D& view) {
    const Vec2 middle = bounds.position + bounds.size / 2.0F;
    const Vec2 play = glm::max(bounds.size - view.bounds().size, 0.0F) / 2.0F;
    return clamp(view.camera.position, middle - play, middle + play);
}

void follow_targets(const World& world, Query<Entity, Camera2D, const CameraFollow2D> cameras,
                    EventReader<Teleported> teleports, CameraMemory& memory, const Renderer2D* renderer,
                    float frame_dt) {
    if (!renderer) return;
    memory.followed.swap(memory.following);
    memory.following.clear();
    const float dt = world.resource<Pace>().game_seconds(frame_dt);
    for (auto [entity, camera, follow] : cameras) {
        // The target and the bounds are in the world, and a camera under a Parent is not.
        const Affine2D space = renderer->camera_space(entity);
        camera.position = space.point(camera.position);
        if (world.is_alive(follow.target)) {
            const auto pair = memory.following.emplace_back(entity, follow.target);
            const bool jumps = std::ranges::count(memory.followed, pair) == 0 ||
                               std::ranges::count(teleports, follow.target, &Teleported::entity) > 0;
            const Vec2 gap = renderer->drawn_position(follow.target) + follow.offset - camera.position;
            const Vec2 slack = jumps ? Vec2{} : glm::abs(follow.dead_zone) / 2.0F;
            const float closed = jumps || follow.half_life <= 0 ? 1 : 1 - std::exp2(-dt / follow.half_life);
            camera.position += (gap - clamp(gap, -slack, slack)) * closed;
        }
        if (follow.bounds)
            camera.position = kept_inside(*follow.bounds, {camera, world.resource<Window>().canvas_size()});
        camera.position = space.inverse().point(camera.position);
    }
}

/// Moves smoothly to a new random direction at each whole `time`.
Vec2 wobble(double time) {
    const auto direction_at = [](double whole) {
        return Random{hash_combine(0, static_cast<std::uint64_t>(whole))}.direction();
    };
    const double whole = std::floor(time);
    return mix(direction_at(whole), direction_at(whole + 1),
               glm::smoothstep(0.0F, 1.0F, static_cast<float>(time - whole)));
}

void shake_cameras(Query<Camera2D, CameraShake2D> cameras, CameraMemory& memory, const Pace* pace,
                   float frame_dt) {
    const float dt = pace ? pace->game_seconds(frame_dt) : frame_dt;
    memory.shake_seconds += dt;
    for (auto [camera, shake] : cameras) {
        shake.trauma = std::max(std::min(shake.trauma, 1.0F) - shake.decay * dt, 0.0F);
        camera.offset = wobble(memory.shake_seconds * std::abs(shake.frequency)) * shake.amplitude *
                        shake.trauma * shake.trauma / camera.zoom;
    }
}

void end_shake(World& world, Entity entity) {
    if (auto* camera = world.get<Camera2D>(entity)) camera->offset = {};
}

} // namespace

void animation::setup_camera_motion(World& world) {
    world.insert_resource(CameraMemory{});
    world.on_remove<CameraShake2D>(end_shake);
    world.system(places::CAMERA_FOLLOW_2D, follow_targets);
    world.system(places::CAMERA_SHAKE_2D, shake_cameras);
}

} // namespace keel
