// What a system pays to watch 100,000 components. Times are for one component.
#include "harness.hpp"

#include <keel/ecs.hpp>
#include <keel/transform/transform.hpp>

#include <cstring>

namespace bench {
namespace {

constexpr std::size_t WATCHED = 100'000;

struct Hitpoints {
    int left = 100;
};

template <int>
struct Troop {};

struct Noticed {
    std::uint64_t count = 0;
};

template <class T>
struct WatchedWorld {
    WatchedWorld() {
        for (std::size_t index = 0; index < WATCHED; ++index) entities.push_back(spawn(index));
        world.flush();
        world.insert_resource(Noticed{});
        world.system(keel::Phase::Update, [](keel::Query<const T, keel::Changed<T>> rows, Noticed& noticed) {
            rows.each([&](const T&) { ++noticed.count; });
        });
    }

    keel::Entity spawn(std::size_t index) {
        return index % 2 == 0 ? world.spawn(T{}, Troop<0>{}) : world.spawn(T{}, Troop<1>{});
    }

    keel::World world;
    std::vector<keel::Entity> entities;
    keel::Random random;
};

template <class T>
Contender comparing_bytes() {
    const auto arrays = std::make_shared<std::array<std::vector<T>, 2>>();
    arrays->fill(std::vector<T>(WATCHED));
    return {"memcmp", [arrays] {
                const auto& [one, other] = *arrays;
                // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are the point.
                if (std::memcmp(one.data(), other.data(), WATCHED * sizeof(T)) != 0)
                    throw keel::Error("the two arrays differ");
            }};
}

/// `disturb` is given one entity in a hundred before each tick.
template <class T>
void watch_row(const std::string& work, std::optional<double> target,
               const std::function<void(WatchedWorld<T>&, std::size_t)>& disturb = {}) {
    const auto watched = std::make_shared<WatchedWorld<T>>();
    const auto prepare = [=] {
        for (std::size_t first = 0; disturb && first < WATCHED; first += 100)
            disturb(*watched, first + static_cast<std::size_t>(watched->random.integer(0, 99)));
        watched->world.flush();
    };
    const Contender ours{.run = [=] { watched->world.tick(); }, .prepare = prepare};
    compare({work, WATCHED, ours, comparing_bytes<T>(), target, 201});
}

void run_change_rows() {
    using Soldiers = WatchedWorld<Hitpoints>;
    watch_row<Hitpoints>("Watch 100,000 unchanged, 4 bytes each", 1.5);
    watch_row<keel::Transform2D>("Watch 100,000 unchanged Transform2D", 1.5);
    watch_row<Hitpoints>("Watch 100,000, 1% changed each tick", {},
                         [](Soldiers& soldiers, std::size_t index) {
                             --soldiers.world.get<Hitpoints>(soldiers.entities[index])->left;
                         });
    watch_row<Hitpoints>(
        "Watch 100,000, 1% replaced each tick", {}, [](Soldiers& soldiers, std::size_t index) {
            soldiers.world.despawn(std::exchange(soldiers.entities[index], soldiers.spawn(index)));
        });
}

const Suite CHANGES_SUITE("changes", run_change_rows);

} // namespace
} // namespace bench
