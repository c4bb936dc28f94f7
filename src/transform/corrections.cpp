#include "transform/corrections.hpp"

#include "transform/pose_history.hpp"

namespace keel {
namespace {

constexpr float HALF_LIFE = 0.05F;
/// By then a thousandth of an offset is left.
constexpr float LIFE = 10 * HALF_LIFE;

float turn_between(float from, float to) {
    return shortest_turn(to - from);
}
Quat turn_between(Quat from, Quat to) {
    return to * conjugate(from);
}

float turned(float rotation, float turn) {
    return rotation + turn;
}
Quat turned(Quat rotation, Quat turn) {
    return turn * rotation;
}

float share_of(float turn, float share) {
    return turn * share;
}
Quat share_of(Quat turn, float share) {
    return normalize(Quat(std::copysign(1 - share, turn.w), Vec3(0)) + turn * share);
}

} // namespace

template <class Transform>
Corrections<Transform>::Corrections(World& world)
    : world_(world), transforms_(world.query<Entity, const Transform, Without<Local>>()) {}

template <class Transform>
void Corrections<Transform>::before_rollback() {
    before_.clear();
    const detail::Storage& storage = detail::storage_of(world_);
    for (const auto [entity, transform] : transforms_)
        before_.push_back({entity, storage.slot_of(entity).archetype, transform});
}

template <class Transform>
void Corrections<Transform>::after_rollback() {
    const detail::Storage& storage = detail::storage_of(world_);
    for (const auto& [entity, archetype, before] : before_) {
        // In the corrected ticks, its id may have gone to something else.
        if (storage.slot_of(entity).archetype != archetype) continue;
        const Transform& now = *world_->template get<Transform>(entity);
        if (now.position == before.position && now.rotation == before.rotation) continue;
        offsets_.resize(std::max<std::size_t>(offsets_.size(), entity.id() + 1));
        Transform shown = before;
        apply(entity, shown);
        Offset& offset = offsets_[entity.id()];
        offset = {entity, shown.position - now.position, turn_between(now.rotation, shown.rotation)};
        if (!(length(offset.position) <= longest_)) offset = {};
        seconds_since_change_ = 0;
    }
}

template <class Transform>
void Corrections<Transform>::begin_frame(float seconds, const EventRange<Teleported>& teleports) {
    if (offsets_.empty()) return;
    seconds_since_change_ += seconds;
    if (seconds_since_change_ > LIFE) offsets_.clear();
    for (const auto [entity] : teleports)
        if (entity.id() < offsets_.size()) offsets_[entity.id()] = {};
    const float left = std::exp2(-seconds / HALF_LIFE);
    for (Offset& offset : offsets_) {
        if (!offset.entity) continue;
        offset.position *= left;
        offset.rotation = share_of(offset.rotation, left);
    }
}

template <class Transform>
void Corrections<Transform>::apply(Entity entity, Transform& pose) const {
    const Offset& offset = offsets_[entity.id()];
    if (offset.entity != entity) return;
    pose.position += offset.position;
    pose.rotation = turned(pose.rotation, offset.rotation);
}

template class Corrections<Transform2D>;
template class Corrections<Transform3D>;

} // namespace keel
