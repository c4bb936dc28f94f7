// Each test fails the first allocation of a call, then the second, and so on until the call gets through.
#include "ecs/components.hpp"
#include "support/allocation_counter.hpp"

#include <keel/transform/hierarchy.hpp>

namespace fixtures {
namespace {

struct Label {
    std::string text = "long enough to be kept on the heap";
};
KEEL_REFLECT(Label, text)

struct Diary {
    std::vector<std::string> days{};
};
KEEL_REFLECT(Diary, days)

/// Whether it ran out of memory.
template <class Action>
bool fails_at(std::size_t allocation, Action action) {
    support::fail_allocation(allocation);
    bool has_failed = false;
    try {
        action();
    } catch (const std::bad_alloc&) {
        has_failed = true;
    }
    support::fail_allocation(0);
    return has_failed;
}

class Busy {
public:
    Busy() {
        world.set_threads(1);
        world.query<Position, const Label>();
        world.on_remove<Label>([this](World&, Entity) { ++labels_removed; });
        for (int i = 0; i < 8; ++i) old.push_back(world.spawn(Position{1, 2}, Label{}, Counted{token}));
        world.insert_resource(Diary{{Label{}.text}});
        world.flush();
    }

    void queue_changes() {
        for (int i = 0; i < 100; ++i) world.spawn(Position{3, 4}, Label{}, Counted{token});
        world.spawn(Health{7}, Frozen{});
        for (const Entity entity : old) world.add_component(entity, Velocity{5, 6});
        for (const Entity entity : old) world.remove_component<Label>(entity);
        world.despawn(old[3]);
        world.spawn(Health{8}, Frozen{});
    }

    std::shared_ptr<int> token = std::make_shared<int>();
    int labels_removed = 0;
    std::vector<Entity> old;
    World world;
};

TEST(OutOfMemory, AFlushThatFailsIsFinishedByTheNext) {
    Busy whole;
    whole.queue_changes();
    whole.world.flush();

    std::size_t allocation = 1;
    for (bool has_failed = true; has_failed; ++allocation) {
        Busy cut;
        cut.queue_changes();
        has_failed = fails_at(allocation, [&] { cut.world.flush(); });
        for (const auto [position, label] : cut.world.query<Position, const Label>())
            ASSERT_EQ(label.text, Label{}.text);
        cut.world.flush();
        ASSERT_EQ(cut.world.state_hash(), whole.world.state_hash()) << "allocation " << allocation;
        ASSERT_EQ(cut.token.use_count(), whole.token.use_count());
        ASSERT_EQ(cut.labels_removed, 8);
    }
    EXPECT_GT(allocation, 20U);
}

TEST(OutOfMemory, AWorldThatEndsAfterAFailedFlushDestroysEachValueOnce) {
    for (std::size_t allocation = 1;; ++allocation) {
        std::optional<Busy> cut(std::in_place);
        const std::shared_ptr<int> token = cut->token;
        cut->queue_changes();
        const bool has_failed = fails_at(allocation, [&] { cut->world.flush(); });
        cut.reset();
        ASSERT_EQ(token.use_count(), 1);
        if (!has_failed) break;
    }
}

TEST(OutOfMemory, ACommandThatFailsLeavesNoEntityPending) {
    for (std::size_t allocation = 1;; ++allocation) {
        Busy cut;
        const std::vector<Entity> upcoming = cut.world.upcoming_entities(102);
        const bool has_failed = fails_at(allocation, [&] { cut.queue_changes(); });
        cut.world.flush();
        for (const Entity entity : upcoming) ASSERT_FALSE(cut.world.is_pending(entity));
        if (!has_failed) break;
    }
}

TEST(OutOfMemory, ChildrenStillGoWithTheirParent) {
    for (std::size_t allocation = 1;; ++allocation) {
        World world;
        const Entity root = world.spawn();
        for (int i = 0; i < 20; ++i) world.spawn(keel::Parent{world.spawn(keel::Parent{root})});
        world.flush();
        world.despawn(root);
        const bool has_failed = fails_at(allocation, [&] { world.flush(); });
        world.tick();
        ASSERT_EQ(world.entity_count(), 0U) << "allocation " << allocation;
        if (!has_failed) break;
    }
}

TEST(OutOfMemory, ASnapshotOrARestoreThatFailsChangesNothing) {
    Busy source;
    source.queue_changes();
    source.world.flush();
    source.world.insert_resource(Score{4});
    source.world.resource<Diary>().days.resize(9, Label{}.text);
    source.world.emit(Ping{1});
    keel::Snapshot saved;
    const long tokens = source.token.use_count();
    for (std::size_t allocation = 1; fails_at(allocation, [&] { saved = source.world.snapshot(); });
         ++allocation)
        ASSERT_EQ(source.token.use_count(), tokens);

    Busy target;
    const std::uint64_t before = target.world.state_hash();
    std::size_t allocation = 1;
    for (; fails_at(allocation, [&] { target.world.restore(saved); }); ++allocation)
        ASSERT_EQ(target.world.state_hash(), before) << "allocation " << allocation;
    EXPECT_EQ(target.world.state_hash(), source.world.state_hash());
    EXPECT_GT(allocation, 20U);
}

} // namespace
} // namespace fixtures
