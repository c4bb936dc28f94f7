// The public calls: each checks its arguments and hands on. A dimension's module instantiates them.
#pragma once

#include "physics/bridge.hpp"

namespace keel {

template <class Space>
BasicPhysics<Space>::BasicPhysics(std::unique_ptr<physics::Bridge<Space>> bridge)
    : bridge_(std::move(bridge)) {}

template <class Space>
BasicPhysics<Space>::~BasicPhysics() = default;

template <class Space>
void BasicPhysics<Space>::set_velocity(Entity entity, Vec velocity) {
    physics::Checker("set_velocity", entity).finite("velocity", velocity);
    const Entity body = bridge_->recipient(*this, entity, physics::ActsOn::MovableBodyOrCharacter,
                                           {physics::CallKind::SetVelocity, velocity});
    if (auto* character = bridge_->character(body))
        character->velocity = velocity;
    else if (auto* state = bridge_->movable_body(body))
        state->velocity = velocity;
}

template <class Space>
void BasicPhysics<Space>::set_angular_velocity(Entity entity, Spin velocity) {
    physics::Checker("set_angular_velocity", entity).finite("velocity", velocity);
    const Entity body = bridge_->recipient(*this, entity, physics::ActsOn::MovableBody,
                                           {.kind = physics::CallKind::SetAngularVelocity, .spin = velocity});
    if (auto* state = bridge_->movable_body(body)) state->angular_velocity = velocity;
}

template <class Space>
void BasicPhysics<Space>::set_position(Entity entity, Vec position) {
    physics::Checker("set_position", entity).finite("position", position);
    if (bridge_->teleport(entity, position)) return;
    bridge_->defer(entity, {physics::CallKind::SetPosition, position});
}

template <class Space>
void BasicPhysics<Space>::apply_impulse(Entity entity, Vec impulse) {
    physics::Checker("apply_impulse", entity).finite("impulse", impulse);
    const Entity body = bridge_->recipient(*this, entity, physics::ActsOn::DynamicBody,
                                           {physics::CallKind::ApplyImpulse, impulse});
    if (auto* state = bridge_->dynamic_body(body)) state->velocity += impulse / state->mass;
}

template <class Space>
void BasicPhysics<Space>::apply_impulse(Entity entity, Vec impulse, Vec point) {
    const physics::Checker checker("apply_impulse", entity);
    checker.finite("impulse", impulse);
    checker.finite("point", point);
    const Entity body = bridge_->recipient(*this, entity, physics::ActsOn::DynamicBody,
                                           {physics::CallKind::ApplyImpulse, impulse, point});
    if (!body) return;
    apply_impulse(body, impulse);
    const Vec arm = point - bridge_->solver_knowing(body).centre_of_mass(body);
    apply_angular_impulse(body, physics::torque_of(arm, impulse));
}

template <class Space>
void BasicPhysics<Space>::apply_angular_impulse(Entity entity, Spin impulse) {
    physics::Checker("apply_angular_impulse", entity).finite("impulse", impulse);
    const Entity body = bridge_->recipient(*this, entity, physics::ActsOn::DynamicBody,
                                           {.kind = physics::CallKind::ApplyAngularImpulse, .spin = impulse});
    if (auto* state = bridge_->dynamic_body(body))
        state->angular_velocity += bridge_->solver_knowing(body).spin_from(body, impulse);
}

template <class Space>
void BasicPhysics<Space>::apply_force(Entity entity, Vec force) {
    physics::Checker("apply_force", entity).finite("force", force);
    const Entity body = bridge_->recipient(*this, entity, physics::ActsOn::DynamicBody,
                                           {physics::CallKind::ApplyForce, force});
    bridge_->add_load({.body = body, .force = force});
}

template <class Space>
void BasicPhysics<Space>::apply_force(Entity entity, Vec force, Vec point) {
    const physics::Checker checker("apply_force", entity);
    checker.finite("force", force);
    checker.finite("point", point);
    const Entity body = bridge_->recipient(*this, entity, physics::ActsOn::DynamicBody,
                                           {physics::CallKind::ApplyForce, force, point});
    bridge_->add_load({.body = body, .force = force, .point = point});
}

template <class Space>
void BasicPhysics<Space>::apply_torque(Entity entity, Spin torque) {
    physics::Checker("apply_torque", entity).finite("torque", torque);
    const Entity body = bridge_->recipient(*this, entity, physics::ActsOn::DynamicBody,
                                           {.kind = physics::CallKind::ApplyTorque, .spin = torque});
    bridge_->add_load({.body = body, .torque = torque});
}

template <class Space>
bool BasicPhysics<Space>::is_sleeping(Entity entity) const {
    const auto* node = bridge_->simulation().tree.find(entity);
    return node && node->has_body(BodyType::Dynamic) && bridge_->simulation().solver->is_sleeping(entity);
}

namespace physics {

template <class Vec>
void check_way(const Checker& checker, Vec start, Vec end) {
    checker.finite("start", start);
    checker.finite("end", end);
}

template <class Space>
void check_probe(const Checker& checker, const typename Space::Shape& shape,
                 typename Space::Rotation rotation) {
    Rules<Space>::check(checker, shape);
    if (is_hollow<Space>(shape)) checker.fail("shape", "has no inside; give a convex one");
    checker.finite("rotation", rotation);
}

template <class Hit>
std::vector<Entity> entities_of(const std::vector<Hit>& hits) {
    std::vector<Entity> entities(hits.size());
    std::ranges::transform(hits, entities.begin(), &Hit::entity);
    return entities;
}

} // namespace physics

template <class Space>
auto BasicPhysics<Space>::raycast(Vec start, Vec end, const HitFilter& filter) const -> std::vector<Hit> {
    physics::check_way(physics::Checker("raycast"), start, end);
    return bridge_->cast(physics::Queries<Space>::point(), {start}, end, filter);
}

template <class Space>
auto BasicPhysics<Space>::raycast_closest(Vec start, Vec end, const HitFilter& filter) const
    -> std::optional<Hit> {
    physics::check_way(physics::Checker("raycast_closest"), start, end);
    const std::vector<Hit> hits = bridge_->cast(physics::Queries<Space>::point(), {start}, end, filter, true);
    return hits.empty() ? std::nullopt : std::optional(hits.front());
}

template <class Space>
auto BasicPhysics<Space>::shape_cast(const Shape& shape, Vec start, Vec end, const HitFilter& filter,
                                     Rotation rotation) const -> std::vector<Hit> {
    const physics::Checker checker("shape_cast");
    physics::check_way(checker, start, end);
    physics::check_probe<Space>(checker, shape, rotation);
    return bridge_->cast(shape, {start, physics::tidied(rotation)}, end, filter);
}

template <class Space>
std::vector<Entity> BasicPhysics<Space>::overlap(const Shape& shape, Vec position, const HitFilter& filter,
                                                 Rotation rotation) const {
    const physics::Checker checker("overlap");
    checker.finite("position", position);
    physics::check_probe<Space>(checker, shape, rotation);
    return physics::entities_of(
        bridge_->simulation().queries.cast(shape, {position, physics::tidied(rotation)}, position, filter));
}

template <class Space>
std::vector<Entity> BasicPhysics<Space>::overlap_point(Vec point, const HitFilter& filter) const {
    physics::Checker("overlap_point").finite("point", point);
    const auto& queries = bridge_->simulation().queries;
    return physics::entities_of(queries.cast(queries.point(), {point}, point, filter));
}

template <class Space>
auto BasicPhysics<Space>::contacts(Entity entity, const HitFilter& filter) const -> std::vector<Contact> {
    const auto& simulation = bridge_->simulation();
    const auto* node = simulation.tree.find(entity);
    if (!node) return {};
    std::vector<Contact> found;
    for (const Entity own : node->body ? node->shapes : std::vector{entity})
        for (const Entity other : bridge_->touching().others_of(own))
            if (simulation.queries.passes(other, filter)) simulation.queries.add_contact(own, other, found);
    return found;
}

template <class Space>
auto BasicPhysics<Space>::contacts() const -> std::vector<Contact> {
    std::vector<Contact> found;
    for (const physics::Touching::Entry& entry : bridge_->touching().entries())
        bridge_->simulation().queries.add_contact(entry.pair.first, entry.pair.second, found);
    return found;
}

template <class Space>
auto BasicPhysics<Space>::placement_of(Entity collider) const -> std::optional<Placement> {
    const auto& simulation = bridge_->simulation();
    const auto* node = simulation.queries.find_collider(collider);
    if (!node) return std::nullopt;
    return Placement{simulation.queries.pose_of(*node), node->owner, simulation.tree[node->owner].body->type};
}

template <class Space>
void BasicPhysics<Space>::record_rays(bool is_recording) const {
    bridge_->rays().set_recording(is_recording);
}

template <class Space>
auto BasicPhysics<Space>::recorded_rays() const -> const std::vector<Ray>& {
    return bridge_->rays().finished();
}

template <class Space>
void BasicPhysics<Space>::sync() {
    bridge_->sync();
}

template <class Space>
void BasicPhysics<Space>::cleanup() {
    bridge_->restart();
}

template <class Space>
PhysicsStats BasicPhysics<Space>::stats() const {
    return bridge_->simulation().stats;
}

template <class Space>
std::chrono::nanoseconds BasicPhysics<Space>::solver_time() const {
    return bridge_->simulation().bodies.solver_time();
}

template <class Space>
void BasicPhysics<Space>::keel_access(Access& access) {
    access.component<typename Space::Transform>();
    access.component<typename Space::RigidBody>();
    access.component<typename Space::Joint>();
    access.component<typename Space::Character>();
    access.component<const typename Space::Collider>();
    access.component<const Parent>();
    access.event<Teleported>();
    // A call asks whether any are queued.
    access.commands();
}

} // namespace keel
