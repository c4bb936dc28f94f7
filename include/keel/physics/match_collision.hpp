// Answers "was this a Bullet hitting an Enemy?" of any collision event, whichever of the two is `entity_a`.
#pragma once

#include <keel/ecs/world.hpp>

#include <optional>
#include <utility>

namespace keel {
namespace detail {

template <class Event, class IsFirst, class IsSecond>
std::optional<std::pair<Entity, Entity>> match_sides(const Event& event, IsFirst is_first,
                                                     IsSecond is_second) {
    const auto pick = [](Entity collider, Entity body, auto passes) {
        if (passes(collider)) return collider;
        return passes(body) ? body : NULL_ENTITY;
    };
    for (const bool is_swapped : {false, true}) {
        const Entity a = is_swapped ? pick(event.entity_a, event.body_a, is_second)
                                    : pick(event.entity_a, event.body_a, is_first);
        const Entity b = is_swapped ? pick(event.entity_b, event.body_b, is_first)
                                    : pick(event.entity_b, event.body_b, is_second);
        if (a && b) return is_swapped ? std::pair(b, a) : std::pair(a, b);
    }
    return std::nullopt;
}

} // namespace detail

/// The entity that is in `first` and the one that is in `second`, if the event is between two such. Each is a
/// collider, or else the body that the collider belongs to.
template <class Event, class... Firsts, class... Seconds>
std::optional<std::pair<Entity, Entity>> match_collision(const Event& event, const Query<Firsts...>& first,
                                                         const Query<Seconds...>& second) {
    return detail::match_sides(
        event, [&](Entity entity) { return first.contains(entity); },
        [&](Entity entity) { return second.contains(entity); });
}

/// The same, for the entity that has a `First` and the one that has a `Second`.
template <class First, class Second, class Event>
std::optional<std::pair<Entity, Entity>> match_collision(const Event& event, const World& world) {
    return detail::match_sides(
        event, [&](Entity entity) { return world.has_component<First>(entity); },
        [&](Entity entity) { return world.has_component<Second>(entity); });
}

} // namespace keel
