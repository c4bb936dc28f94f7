// Large levels: a tick in which nothing moves, beside a copy of the components, and how loading grows.
#include "harness.hpp"
#include "physics_spaces.hpp"

#include <cstring>

namespace physics_bench {
namespace {

using namespace keel;

/// The whole tick, which is at least the bridge's own work.
template <class D>
void compare_at_rest(const std::string& work, bool is_static) {
    constexpr int SIDE = 250;
    constexpr std::size_t COUNT = 50'000;
    World world;
    const auto& physics = D::set_up(world);
    world.resource<typename D::Gravity>().acceleration = {};
    for (int i = 0; i < static_cast<int>(COUNT); ++i)
        spawn<D>(world, {.position = {i % SIDE, i / SIDE, 0}, .is_wall = is_static}, true);
    world.flush();
    do world.tick();
    while (physics.stats().awake > 0);

    const std::vector<const Archetype*> tables = world.query<const typename D::Collider>().archetypes();
    std::vector<std::byte> copy(COUNT * (sizeof(typename D::Transform) + sizeof(typename D::Collider) +
                                         sizeof(typename D::RigidBody)));
    const auto copy_components = [&] {
        std::byte* to = copy.data();
        for (const Archetype* table : tables) {
            for (const ComponentType* type : table->types()) {
                std::memcpy(to, table->column(*type), table->size() * type->size);
                to += table->size() * type->size;
            }
        }
    };
    bench::compare({
        .work = work,
        .ours = {.name = "keel", .run = [&] { world.tick(); }},
        .peer = bench::Contender{.name = "memcpy", .run = copy_components},
        .target = 3,
        .rounds = 41,
    });
}

enum class Level { Tiles, OneBody, Hinges };

/// In one row, which is the worst order for a tree.
template <class D>
void load_and_unload(Level level, int count) {
    World world;
    world.set_threads(1);
    D::set_up(world);
    const Entity root = world.spawn(typename D::Transform{});
    if (level == Level::OneBody) world.add_component(root, typename D::RigidBody{});
    for (int i = 0; i < count; ++i) {
        const Entity part = world.spawn(typename D::Transform{typename D::Vec(Vec3(i, 0, 0) * D::METRE)},
                                        typename D::Collider{D::shape_of({})}, Parent{root});
        if (level == Level::Hinges)
            world.add_component(part, typename D::RigidBody{}, typename D::Joint{HingeJoint{}});
    }
    world.flush();
    world.tick();
    world.despawn(root);
    world.flush();
    world.tick();
}

template <class D>
void compare_growth(const std::string& work, Level level) {
    constexpr int COUNT = 20'000;
    const auto in_tenths = [&] {
        for (int i = 0; i < 10; ++i) load_and_unload<D>(level, COUNT / 10);
    };
    bench::compare({
        .work = work,
        .ours = {.name = "keel", .run = [&] { load_and_unload<D>(level, COUNT); }},
        .peer = bench::Contender{.name = "ten tenths", .run = in_tenths},
        .target = 2.5,
        .rounds = 5,
    });
}

template <class D>
void compare_levels(const std::string& dimension) {
    compare_at_rest<D>(dimension + " tick, 50,000 static", true);
    compare_at_rest<D>(dimension + " tick, 50,000 asleep", false);
    compare_growth<D>(dimension + " load and unload, 20,000 static", Level::Tiles);
    compare_growth<D>(dimension + " load and unload, a body of 20,000 shapes", Level::OneBody);
    compare_growth<D>(dimension + " load and unload, 20,000 hinges", Level::Hinges);
}

const bench::Suite levels("levels", [] {
    compare_levels<In2D>("2D");
    compare_levels<In3D>("3D");
});

} // namespace
} // namespace physics_bench
