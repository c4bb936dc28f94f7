// The peer copies the bytes of the entities' handles and components, into memory that it already has.
#include "harness.hpp"

#include <keel/ecs.hpp>
#include <keel/transform/transform.hpp>

#include <cstring>

namespace {

struct Motion {
    keel::Vec2 velocity{};
    float spin = 0;
};

void run_snapshots_suite() {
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

    constexpr std::size_t BYTES = COUNT * (sizeof(keel::Entity) + sizeof(keel::Transform2D) + sizeof(Motion));
    std::vector<std::byte> from(BYTES, std::byte{1});
    std::vector<std::byte> to(BYTES);
    const bench::Contender copying{"memcpy", [&] { std::memcpy(to.data(), from.data(), BYTES); }};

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

const bench::Suite SNAPSHOTS_SUITE("snapshots", run_snapshots_suite);

} // namespace
