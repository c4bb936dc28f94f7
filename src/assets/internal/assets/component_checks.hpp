// A value that a module refuses, such as a mass of zero, ends the game when that module's system meets it.
// What a hot reload brings is put to the same test first, so that it can be turned away instead.
#pragma once

#include <keel/ecs/world.hpp>

#include <functional>
#include <unordered_map>

namespace keel::detail {

/// A resource.
struct ComponentChecks {
    std::unordered_map<const ComponentType*, std::function<void(Entity, const void*)>> by_type;
};

/// `check` takes an entity, which may be null, and a `T`. It refuses the value by throwing.
template <class T, class Check>
void add_component_check(World& world, Check check) {
    world.ensure_resource<ComponentChecks>().by_type[&component_type<T>] =
        [check](Entity entity, const void* value) { check(entity, *static_cast<const T*>(value)); };
}

inline void check_component(const World& world, Entity entity, const ComponentType& type, const void* value) {
    const auto* checks = world.get_resource<ComponentChecks>();
    if (!checks) return;
    if (const auto found = checks->by_type.find(&type); found != checks->by_type.end())
        found->second(entity, value);
}

} // namespace keel::detail
