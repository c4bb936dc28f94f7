// The peer copies the bytes of the entities' handles and components, into memory that it already has.
#include "harness.hpp"

#include <keel/ecs.hpp>
#include <keel/render2d/sprite.hpp>
#include <keel/transform/transform.hpp>

#include <cstring>

namespace {

struct Motion {
    keel::Vec2 velocity{};
    float spin = 0;
};
KEEL_REFLECT(Motion, velocity, spin)

struct HitPoints {
    int left = 100;
    int most = 100;
};
KEEL_REFLECT(HitPoints, left, most)

struct Hunter {
    keel::Entity prey{};
    bool is_hungry = false;
};
KEEL_REFLECT(Hunter, prey, is_hungry)

bench::Contender copying_bytes(std::size_t bytes) {
    return {"memcpy",
            [from = std::vector(bytes, std::byte{1}), to = std::vector<std::byte>(bytes)]() mutable {
                std::memcpy(to.data(), from.data(), from.size());
            }};
}

void time_state_hash(const std::string& work, std::optional<int> threads) {
    constexpr std::size_t COUNT = 100'000;
    keel::World world;
    if (threads) world.set_threads(*threads);
    keel::Random random;
    keel::Entity previous;
    std::size_t bytes = 0;
    const auto spawn = [&](const auto&... components) {
        previous = world.spawn(components...);
        bytes += (sizeof(keel::Entity) + ... + sizeof(components));
    };
    for (std::size_t i = 0; i < COUNT; ++i) {
        const keel::Transform2D transform{.position = random.direction(), .rotation = random.uniform()};
        const Motion motion{random.direction()};
        const keel::Sprite sprite{.layer = static_cast<int>(i % 4), .flip_x = random.chance(0.5F)};
        if (i % 5 == 0)
            spawn(transform, motion, sprite, Hunter{previous, random.chance(0.5F)});
        else
            spawn(transform, motion, sprite, HitPoints{.left = static_cast<int>(i % 100)});
    }
    world.flush();

    // The same entities in tables of their own, and so in other blocks and lanes.
    struct Unreflected {};
    keel::World shuffled;
    shuffled.restore(world.snapshot());
    for (const keel::Entity entity : shuffled.query<keel::Entity>())
        if (random.chance(0.5F)) shuffled.add_component(entity, Unreflected{});
    shuffled.flush();

    std::uint64_t hash = 0;
    bench::Contender copying = copying_bytes(bytes);
    copying.checksum = [&] { return shuffled.state_hash(); };
    bench::compare({work,
                    1,
                    {.run = [&] { hash = world.state_hash(); }, .checksum = [&] { return hash; }},
                    copying,
                    3,
                    51});
}

void time_snapshots() {
    constexpr std::size_t COUNT = 100'000;
    keel::World world;
    keel::Random random;
    for (std::size_t i = 0; i < COUNT; ++i)
        world.spawn(keel::Transform2D{.position = random.direction()}, Motion{random.direction()});
    world.flush();
    const auto move_all = [&] {
        world.query<keel::Transform2D, const Motion>().each(
            [](keel::Transform2D& transform, const Motion& motion) {
                transform.position += motion.velocity;
            });
    };

    const bench::Contender copying =
        copying_bytes(COUNT * (sizeof(keel::Entity) + sizeof(keel::Transform2D) + sizeof(Motion)));

    keel::Snapshot saved;
    bench::compare({"Snapshot of 100,000 entities",
                    1,
                    {.run = [&] { saved = world.snapshot(); }, .prepare = move_all},
                    copying,
                    1.5,
                    201});
    bench::compare({"Restore of 100,000 entities",
                    1,
                    {.run = [&] { world.restore(saved); }, .prepare = move_all},
                    copying,
                    1.5,
                    201});
}

void run_snapshots_suite() {
    time_snapshots();
    time_state_hash("State hash of 100,000 entities", {});
    time_state_hash("State hash of 100,000 entities, one thread", 1);
}

const bench::Suite SNAPSHOTS_SUITE("snapshots", run_snapshots_suite);

} // namespace
