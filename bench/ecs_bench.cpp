// 1M entities with two 8-byte components. The harness's untimed first round leaves every world used once.
#include "harness.hpp"

#include <keel/ecs.hpp>

#ifdef KEEL_BENCH_ENTT
#include <entt/entity/registry.hpp>
#endif

#include <bit>

namespace {

constexpr std::size_t ENTITIES = 1'000'000;

struct Position {
    float x = 0;
    float y = 0;
};

struct Velocity {
    float x = 0;
    float y = 0;
};

void advance(Position& position, const Velocity& velocity) {
    position.x += velocity.x * keel::FIXED_DT;
    position.y += velocity.y * keel::FIXED_DT;
}

Velocity velocity_of(std::size_t index) {
    return {static_cast<float>(index % 100), 1};
}

std::uint64_t bits_of(Position position) {
    return std::bit_cast<std::uint64_t>(position);
}

template <class Handle>
std::vector<Handle> shuffled(std::vector<Handle> handles) {
    keel::Random random;
    for (std::size_t i = handles.size() - 1; i > 0; --i)
        std::swap(handles[i], handles[random.bits() % (i + 1)]);
    return handles;
}

struct Arrays {
    Arrays() {
        for (std::size_t i = 0; i < ENTITIES; ++i) velocities[i] = velocity_of(i);
    }
    void iterate() {
        for (std::size_t i = 0; i < positions.size(); ++i) advance(positions[i], velocities[i]);
    }
    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        for (const Position& position : positions) sum += bits_of(position);
        return sum;
    }

    std::vector<Position> positions = std::vector<Position>(ENTITIES);
    std::vector<Velocity> velocities = std::vector<Velocity>(ENTITIES);
};

struct KeelWorld {
    void spawn() {
        for (std::size_t i = 0; i < ENTITIES; ++i) entities[i] = world.spawn(Position{}, velocity_of(i));
        world.flush();
    }
    void despawn() {
        for (const keel::Entity entity : entities) world.despawn(entity);
        world.flush();
    }
    void iterate() {
        world.query<Position, const Velocity>().each(
            [](Position& position, const Velocity& velocity) { advance(position, velocity); });
    }
    void iterate_columns() {
        for (auto [positions, velocities] : world.query<Position, const Velocity>().columns()) {
            for (std::size_t i = 0; i < positions.size(); ++i) advance(positions[i], velocities[i]);
        }
    }
    void iterate_by_id() {
        for (auto [position, velocity] : world.query<Position, const Velocity>()) advance(position, velocity);
    }
    float speed_of(keel::Entity entity) { return world.get<Velocity>(entity)->x; }
    bool is_empty() const { return world.entity_count() == 0; }
    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        world.query<const Position>().each([&](const Position& position) { sum += bits_of(position); });
        return sum;
    }

    keel::World world;
    std::vector<keel::Entity> entities = std::vector<keel::Entity>(ENTITIES);
};

#ifdef KEEL_BENCH_ENTT
/// Holds its pools, which spares EnTT a lookup for each call.
struct EnttWorld {
    void spawn() {
        for (std::size_t i = 0; i < ENTITIES; ++i) {
            entities[i] = registry.create();
            positions.emplace(entities[i]);
            velocities.emplace(entities[i], velocity_of(i));
        }
    }
    void despawn() {
        for (const entt::entity entity : entities) registry.destroy(entity);
    }
    void iterate() {
        registry.view<Position, const Velocity>().each(
            [](Position& position, const Velocity& velocity) { advance(position, velocity); });
    }
    float speed_of(entt::entity entity) { return registry.get<Velocity>(entity).x; }
    bool is_empty() const { return positions.empty(); }
    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        for (const Position& position : positions) sum += bits_of(position);
        return sum;
    }

    entt::registry registry;
    entt::storage_for_t<Position>& positions = registry.storage<Position>();
    entt::storage_for_t<Velocity>& velocities = registry.storage<Velocity>();
    std::vector<entt::entity> entities = std::vector<entt::entity>(ENTITIES);
};
#endif

template <class Library>
std::shared_ptr<Library> used_and_full() {
    auto library = std::make_shared<Library>();
    library->spawn();
    library->despawn();
    library->spawn();
    return library;
}

template <class Library>
bench::Contender iterating(std::shared_ptr<Library> library, void (Library::*loop)() = &Library::iterate) {
    return {.run = [=] { (*library.*loop)(); }, .checksum = [=] { return library->checksum(); }};
}

template <class Library>
bench::Contender spawning(std::shared_ptr<Library> library) {
    return {.run = [=] { library->spawn(); },
            .prepare = [=] { library->despawn(); },
            .checksum =
                [=] {
                    library->iterate();
                    return library->checksum();
                }};
}

template <class Library>
bench::Contender despawning(std::shared_ptr<Library> library) {
    library->despawn();
    return {.run = [=] { library->despawn(); },
            .prepare = [=] { library->spawn(); },
            .checksum = [=] { return std::uint64_t{library->is_empty()}; }};
}

template <class Library, class Get>
bench::Contender getting(std::shared_ptr<Library> library, Get speed_of) {
    auto total = std::make_shared<std::uint64_t>();
    const auto run = [library, total, speed_of, order = shuffled(library->entities)] {
        std::uint64_t sum = 0;
        for (const auto entity : order) sum += std::bit_cast<std::uint32_t>(speed_of(*library, entity));
        *total = sum;
    };
    return {.run = run, .checksum = [=] { return *total; }};
}

void compare_with_arrays(const std::string& work, void (KeelWorld::*loop)()) {
    bench::Contender arrays = iterating(std::make_shared<Arrays>());
    arrays.name = "plain arrays";
    bench::compare({work, ENTITIES, iterating(used_and_full<KeelWorld>(), loop), arrays, 1.1, 201});
}

/// `contender_for` takes either library.
template <class Maker>
void compare_with_entt(const std::string& work, bench::Contender ours, [[maybe_unused]] Maker contender_for,
                       std::optional<double> target = 1) {
    std::optional<bench::Contender> peer;
#ifdef KEEL_BENCH_ENTT
    peer = contender_for(used_and_full<EnttWorld>());
    peer->name = "EnTT " + std::to_string(ENTT_VERSION_MAJOR) + "." + std::to_string(ENTT_VERSION_MINOR);
#endif
    bench::compare({work, ENTITIES, std::move(ours), peer, target});
}

void run_ecs_suite() {
    compare_with_arrays("Iterate with each", &KeelWorld::iterate);
    compare_with_arrays("Iterate with columns()", &KeelWorld::iterate_columns);
    const auto full = used_and_full<KeelWorld>;
    const auto view = [](auto library) { return iterating(library); };
    compare_with_entt("Iterate with each, beside a view", iterating(full()), view, {});
    compare_with_entt("Iterate by id with range-for, beside a view",
                      iterating(full(), &KeelWorld::iterate_by_id), view, {});
    compare_with_entt("Spawn one at a time, with the flush", spawning(full()),
                      [](auto library) { return spawning(library); });
    const auto get = [](auto library) {
        return getting(library, [](auto& from, auto entity) { return from.speed_of(entity); });
    };
    compare_with_entt("Get in random order, beside registry.get", get(full()), get);
    // EnTT's shortest path, which checks neither that the entity is alive nor that it has the component.
    compare_with_entt("Get in random order, beside a held pool's get", get(full()),
                      [](auto library) {
                          return getting(
                              library, [](auto& from, auto entity) { return from.velocities.get(entity).x; });
                      },
                      {});
    compare_with_entt("Despawn, with the flush", despawning(full()),
                      [](auto library) { return despawning(library); });
}

const bench::Suite ECS_SUITE("ecs", run_ecs_suite);

} // namespace
