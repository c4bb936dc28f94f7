#include "transform/pose_history.hpp"

#include "ecs/slices.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <type_traits>

namespace keel {
namespace {

float blend_rotation(float before, float now, float lag) {
    return now - shortest_turn(now - before) * lag;
}

Quat blend_rotation(Quat before, Quat now, float lag) {
    return now * (1 - lag) + before * std::copysign(lag, dot(before, now));
}

} // namespace

template <class Transform>
PoseHistory<Transform>::PoseHistory(World& world, bool interpolates, float teleport_distance)
    : world_(world),
      transforms_(world.query<Entity, const Transform>()),
      corrections_(world.ensure_resource<Corrections<Transform>>(world)) {
    set_options(interpolates, teleport_distance);
}

template <class Transform>
void PoseHistory<Transform>::set_options(bool interpolates, float teleport_distance) {
    interpolates_ = interpolates;
    corrections_.set_longest(interpolates ? teleport_distance : 0);
    longest_move_squared_ = teleport_distance * teleport_distance;
    if constexpr (std::is_same_v<Transform, Transform2D>)
        small_change_ = {Vec2(teleport_distance / 2), PI, Vec2(0)};
    else
        small_change_ = {Vec3(teleport_distance / 2), Quat(0.5F, Vec3(0.5F)), Vec3(0)};
}

template <class Transform>
void PoseHistory<Transform>::before_tick() {
    if (!interpolates_) return;
    ++tick_;
    if (const std::size_t highest = record_poses()) {
        // With room to spare, so that a growing world seldom records twice.
        previous_.resize(highest + highest / 8 + 1);
        record_poses();
    }
}

template <class Transform>
std::uint32_t PoseHistory<Transform>::record_poses() {
    std::array<std::uint32_t, detail::Slices::MOST> highest{};
    detail::Slices(world_, transforms_.count()).run([&](detail::Slice slice) {
        slice.each_table(transforms_, [&](const auto& columns, std::size_t first, std::size_t end) {
            // Copies, which the loop's writes cannot be thought to change.
            const auto [entities, transforms] = columns;
            const std::span<Previous> slots = previous_;
            const std::uint32_t tick = tick_;
            for (std::size_t row = first; row < end; ++row) {
                const Entity entity = entities[row];
                if (entity.id() >= slots.size()) [[unlikely]] {
                    highest[slice.index] = std::max(highest[slice.index], entity.id());
                    continue;
                }
                Previous& slot = slots[entity.id()];
                slot.transform = transforms[row];
                slot.generation = entity.generation();
                slot.tick = tick;
            }
        });
    });
    return std::ranges::max(highest);
}

template <class Transform>
void PoseHistory<Transform>::begin_frame(const RenderState& state, const EventRange<Teleported>& teleports) {
    lag_ = interpolates_ ? 1 - state.alpha : 0;
    corrections_.begin_frame(state.frame_dt, teleports);
    for (const auto [entity] : teleports) {
        if (entity.id() < previous_.size() && previous_[entity.id()].generation == entity.generation())
            previous_[entity.id()].tick = 0;
    }
}

template <class Transform>
Transform PoseHistory<Transform>::blend_large_change(const Transform& before, const Transform& now) const {
    const auto move = now.position - before.position;
    if (is_jump(move)) return now;
    // A scale that changes sign is a mirror, and blending would flatten the thing on its way.
    const bool is_mirrored = any(lessThan(now.scale * before.scale, decltype(now.scale)(0)));
    return {now.position - move * lag_, blend_rotation(before.rotation, now.rotation, lag_),
            is_mirrored ? now.scale : now.scale - (now.scale - before.scale) * lag_};
}

template <class Transform>
Transform PoseHistory<Transform>::corrected(Entity entity, Transform pose) const {
    corrections_.apply(entity, pose);
    return pose;
}

template class PoseHistory<Transform2D>;
template class PoseHistory<Transform3D>;

} // namespace keel
