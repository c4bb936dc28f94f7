// Snapshots share a large table that nothing has written to.
#include "components.hpp"

namespace fixtures {
namespace {

/// Counts its copies.
struct Wall {
    Wall() = default;
    Wall(const Wall& other) : height(other.height) { ++copies; }
    Wall(Wall&&) = default;
    Wall& operator=(const Wall&) = default;
    Wall& operator=(Wall&&) = default;
    ~Wall() = default;

    int height = 0;
    static inline int copies = 0;
};

class SharedTables : public testing::Test {
public:
    SharedTables() {
        for (int count = 0; count < 2000; ++count) wall = world.spawn(Wall{}, Position{});
        world.flush();
    }

    int height() const { return world.get<Wall>(wall)->height; }

    World world;
    Entity wall;
};

TEST_F(SharedTables, OneThatIsOnlyReadIsCopiedOnce) {
    const Entity mover = world.spawn(Position{}, Velocity{});
    world.system(Phase::Update,
                 [](Query<Position, const Velocity> movers, Query<const Wall, const Position> walls) {
                     movers.each([&](Position& position, const Velocity&) {
                         position.x += static_cast<float>(walls.count());
                     });
                     walls.each([](const Wall&, const Position&) {});
                 });
    world.flush();
    const keel::Snapshot first = world.snapshot();
    Wall::copies = 0;
    for (int round = 0; round < 3; ++round) {
        world.tick();
        const keel::Snapshot later = world.snapshot();
        world.restore(first);
        EXPECT_EQ(world.get<Position>(mover)->x, 0);
        world.restore(later);
    }
    EXPECT_EQ(world.get<Position>(mover)->x, 6000);
    EXPECT_EQ(Wall::copies, 0);
}

TEST_F(SharedTables, EveryWayOfWritingIsSeen) {
    const auto raise = [](Wall& own) { own.height = 1; };
    const auto tall = [&] {
        Wall made;
        raise(made);
        return made;
    };
    const std::vector<std::function<void()>> ways{
        [&] { raise(*world.get<Wall>(wall)); },
        [&] { world.set(wall, tall()); },
        [&] { world.add_component(wall, tall()); },
        [&] {
            world.edit_value(wall, keel::component_type<Wall>,
                             [&](void* own) { raise(*static_cast<Wall*>(own)); });
        },
        [&] { raise(world.query<Wall>().at<Wall>(wall)); },
        [&] { world.query<Wall>().each(raise); },
        [&] { world.query<Wall>().par_each(raise); },
        [&] {
            world.query<Entity, keel::With<Wall>>().par_each(
                [&](Entity own) { raise(*world.get<Wall>(own)); });
        },
        [&] {
            for (auto [own] : world.query<Wall>()) raise(own);
        },
        [&] {
            for (auto [walls] : world.query<Wall>().columns()) raise(walls.back());
        },
        [&] {
            for (auto [position, own] : world.query<const Position, keel::Optional<Wall>>()) raise(*own);
        },
    };
    for (std::size_t way = 0; way < ways.size(); ++way) {
        world.flush();
        const keel::Snapshot before = world.snapshot();
        world.flush();
        ways[way]();
        world.flush();
        const keel::Snapshot after = world.snapshot();
        world.restore(before);
        EXPECT_EQ(height(), 0) << way;
        world.restore(after);
        EXPECT_EQ(height(), 1) << way;
        world.restore(before);
    }
}

TEST_F(SharedTables, AWriteToPlainDataIsSeenToo) {
    const keel::Snapshot before = world.snapshot();
    world.flush();
    world.get<Position>(wall)->x = 1;
    world.flush();
    const keel::Snapshot after = world.snapshot();
    world.query<Position>().at<Position>(wall).x = 2;
    world.restore(after);
    EXPECT_EQ(world.get<Position>(wall)->x, 1);
    world.restore(before);
    EXPECT_EQ(world.get<Position>(wall)->x, 0);
}

TEST_F(SharedTables, APointerFromBeforeTheSnapshotMayStillWrite) {
    Wall* held = world.get<Wall>(wall);
    const keel::Snapshot before = world.snapshot();
    held->height = 1;
    world.restore(before);
    EXPECT_EQ(height(), 0);
}

} // namespace
} // namespace fixtures
