// The same work in each library's own best idiom.
#pragma once

#include <keel/ecs.hpp>

#ifdef KEEL_BENCH_ENTT
#include <entt/entity/registry.hpp>
#endif
#ifdef KEEL_BENCH_FLECS
#include <flecs.h>
#endif

#include <bit>
#include <string>
#include <vector>

namespace bench {

struct Position {
    float x = 0;
    float y = 0;
};

struct Velocity {
    float x = 0;
    float y = 0;
};

struct Health {
    float points = 1;
    float armour = 1;
};

/// Eight of these make an entity wide.
template <int N>
struct Extra {
    float x = N;
    float y = N;
};

/// Eight of these make 256 archetypes.
template <int N>
struct Mark {};

/// Calls `visit.operator()<0, ..., 7>()`.
template <class Visitor>
decltype(auto) with_eight(Visitor visit) {
    return visit.template operator()<0, 1, 2, 3, 4, 5, 6, 7>();
}

inline void advance(Position& position, const Velocity& velocity) {
    position.x += velocity.x * keel::FIXED_DT;
    position.y += velocity.y * keel::FIXED_DT;
}

inline Velocity velocity_of(std::size_t index) {
    return {static_cast<float>(index % 100), 1};
}

inline std::uint64_t bits_of(Position position) {
    return std::bit_cast<std::uint64_t>(position);
}

struct KeelLibrary {
    using Handle = keel::Entity;
    static std::string name() { return "Keel"; }

    Handle spawn(Velocity velocity) { return world.spawn(Position{}, velocity); }
    Handle spawn_wide(Velocity velocity) {
        return with_eight([&]<int... N> { return world.spawn(Position{}, velocity, Extra<N>{}...); });
    }
    void despawn(Handle entity) { world.despawn(entity); }
    template <class T>
    void add(Handle entity) {
        world.add_component(entity, T{});
    }
    void remove_health(Handle entity) { world.remove_component<Health>(entity); }
    void flush() { world.flush(); }
    float speed_of(Handle entity) { return world.get<Velocity>(entity)->x; }
    std::size_t with_health() { return world.query<const Health>().count(); }

    template <class Body>
    void each(Body body) {
        world.query<Position, const Velocity>().each(body);
    }

    keel::World world;
};

#ifdef KEEL_BENCH_ENTT
/// Holds its pools, which spares EnTT a lookup for each call.
struct EnttLibrary {
    using Handle = entt::entity;
    static std::string name() {
        return "EnTT " + std::to_string(ENTT_VERSION_MAJOR) + "." + std::to_string(ENTT_VERSION_MINOR);
    }

    Handle spawn(Velocity velocity) {
        const Handle entity = registry.create();
        positions.emplace(entity);
        velocities.emplace(entity, velocity);
        return entity;
    }
    Handle spawn_wide(Velocity velocity) {
        const Handle entity = spawn(velocity);
        with_eight([&]<int... N> { (registry.emplace<Extra<N>>(entity), ...); });
        return entity;
    }
    void despawn(Handle entity) { registry.destroy(entity); }
    template <class T>
    void add(Handle entity) {
        if constexpr (std::is_same_v<T, Health>) {
            if (!healths) healths = &registry.storage<Health>();
            healths->emplace(entity);
        } else {
            registry.emplace<T>(entity);
        }
    }
    void remove_health(Handle entity) { healths->erase(entity); }
    void flush() {}
    float speed_of(Handle entity) { return registry.get<Velocity>(entity).x; }
    std::size_t with_health() { return registry.storage<Health>().size(); }

    template <class Body>
    void each(Body body) {
        registry.view<Position, const Velocity>().each(body);
    }

    entt::registry registry;
    entt::storage_for_t<Position>& positions = registry.storage<Position>();
    entt::storage_for_t<Velocity>& velocities = registry.storage<Velocity>();
    /// Made on first use, since `destroy` visits every pool.
    entt::storage_for_t<Health>* healths = nullptr;
};

struct EnttGroup : EnttLibrary {
    static std::string name() { return EnttLibrary::name() + " group"; }

    template <class Body>
    void each(Body body) {
        registry.group<Position, Velocity>().each(body);
    }
};

/// EnTT's shortest path, which checks neither that the entity is alive nor that it has the component.
struct EnttPool : EnttLibrary {
    static std::string name() { return EnttLibrary::name() + " held pool"; }
    float speed_of(Handle entity) { return velocities.get(entity).x; }
};
#endif

#ifdef KEEL_BENCH_FLECS
struct FlecsLibrary {
    using Handle = flecs::entity_t;
    static std::string name() {
        return "Flecs " + std::to_string(FLECS_VERSION_MAJOR) + "." + std::to_string(FLECS_VERSION_MINOR);
    }

    /// Straight into the final table, which is faster than one `set` a component.
    Handle spawn(Velocity velocity) {
        const flecs::entity entity(world, ecs_new_w_table(world, moving));
        entity.get_mut<Position>() = {};
        entity.get_mut<Velocity>() = velocity;
        return entity;
    }
    void despawn(Handle entity) { ecs_delete(world, entity); }
    template <class T>
    void add(Handle entity) {
        flecs::entity(world, entity).add<T>();
    }
    void remove_health(Handle entity) { flecs::entity(world, entity).remove<Health>(); }
    void flush() {}
    float speed_of(Handle entity) { return flecs::entity(world, entity).get<Velocity>().x; }
    std::size_t with_health() { return static_cast<std::size_t>(world.count<Health>()); }

    template <class Body>
    void each(Body body) {
        movers.each(body);
    }

    flecs::world world;
    flecs::query<Position, const Velocity> movers =
        world.query_builder<Position, const Velocity>().cached().build();
    ecs_table_t* moving =
        ecs_table_add_id(world, ecs_table_add_id(world, nullptr, world.id<Position>()), world.id<Velocity>());
};
#endif

} // namespace bench
