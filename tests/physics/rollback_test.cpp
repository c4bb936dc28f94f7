// After a restore, physics goes on as if nothing had happened.
#include "physics/playground.hpp"

#include <future>

namespace {

using namespace rig;

/// Empty if the solver's snapshots are exact.
template <class D>
std::string_view inexact_library_of(Rig<D>& r) {
    const Snapshot snapshot = r.world.snapshot();
    return snapshot.parts().front()->inexact_library();
}

#define SKIP_ON_BOX2D_3()                                                                                    \
    if (inexact_library_of(r) == "Box2D 3.1") GTEST_SKIP() << "Box2D 3.1 has no exact snapshots"

template <class D>
std::vector<Observed> straight_run(std::uint64_t script, std::size_t ticks) {
    Playground<D> game;
    game.build();
    std::vector<Observed> seen(ticks);
    for (Observed& tick : seen) tick = game.play(script);
    return seen;
}

/// Plays on from wherever the game is, until it has had `end` ticks.
template <class D>
testing::AssertionResult follows(Playground<D>& game, std::uint64_t script,
                                 const std::vector<Observed>& truth, std::uint64_t end) {
    while (game.r.world.tick_count() < std::min<std::uint64_t>(end, truth.size())) {
        const auto tick = static_cast<std::size_t>(game.r.world.tick_count());
        const Observed seen = game.play(script);
        if (seen != truth[tick])
            return testing::AssertionFailure()
                   << "tick " << tick << " has " << seen << ", not " << truth[tick];
    }
    return testing::AssertionSuccess();
}

/// Jumps among the snapshots of one script, backwards and forwards, with other futures in between.
template <class D>
testing::AssertionResult survives_rollbacks(std::uint64_t script, std::size_t ticks) {
    const std::vector<Observed> truth = straight_run<D>(script, ticks);
    Playground<D> game;
    game.build();
    Random random{script};
    std::vector<Snapshot> saved{game.r.world.snapshot()};
    const auto up_to = [&](int most) { return static_cast<std::size_t>(random.integer(0, most)); };
    while (saved.back().tick() < ticks) {
        const Snapshot from =
            random.chance(0.7F) ? saved.back() : saved[up_to(static_cast<int>(saved.size()) - 1)];
        const std::uint64_t other_script = random.bits();
        for (std::size_t i = up_to(8); i > 0; --i) {
            game.play(other_script);
            if (random.chance(0.3F)) game.r.world.snapshot();
        }
        if (random.chance(0.03F)) game.r.physics.cleanup();

        game.r.world.restore(from);
        if (from.tick() > 0 && game.queries() != truth[static_cast<std::size_t>(from.tick() - 1)].queries)
            return testing::AssertionFailure() << "queries differ after the restore of tick " << from.tick();
        if (auto result = follows(game, script, truth, from.tick() + 1 + up_to(10)); !result)
            return result << ", after the restore of tick " << from.tick();
        if (game.r.world.tick_count() > saved.back().tick()) saved.push_back(game.r.world.snapshot());
    }
    return testing::AssertionSuccess();
}

TEST_IN_BOTH(Rollback, RandomRollbacksAgreeWithAStraightRun) {
    SKIP_ON_BOX2D_3();
    for (std::uint64_t script = 1; script <= 4; ++script)
        EXPECT_TRUE(survives_rollbacks<D>(script, 200)) << "script " << script;
}

TEST(Rollback3D, RandomRollbacksAgreeWithAStraightRunOfOneSubstep) {
    for (std::uint64_t script = 1; script <= 2; ++script)
        EXPECT_TRUE(survives_rollbacks<WithSubsteps<1>>(script, 200)) << "script " << script;
}

#ifndef __EMSCRIPTEN__
TEST_IN_BOTH(Rollback, WorldsOnDifferentThreadsShareASnapshotAndStayIndependent) {
    SKIP_ON_BOX2D_3();
    const std::vector<Observed> truth = straight_run<D>(5, 50);
    Playground<D> source;
    source.build();
    ASSERT_TRUE(follows(source, 5, truth, 30));
    const Snapshot saved = source.r.world.snapshot();
    const auto replay = [&](std::uint64_t other_script) {
        Playground<D> game;
        game.r.world.set_threads(1);
        game.r.world.restore(saved);
        for (int i = 0; i < 10; ++i) game.play(other_script);
        game.r.world.restore(saved);
        return follows(game, 5, truth, 50);
    };
    auto first = std::async(std::launch::async, replay, 6U);
    auto second = std::async(std::launch::async, replay, 7U);
    EXPECT_TRUE(first.get());
    EXPECT_TRUE(second.get());
}
#endif

TEST_IN_BOTH(Rollback, ASnapshotOutlivesItsWorldAndIsExactInAnother) {
    SKIP_ON_BOX2D_3();
    const std::vector<Observed> truth = straight_run<D>(8, 90);
    Snapshot saved;
    {
        Playground<D> gone;
        gone.build();
        ASSERT_TRUE(follows(gone, 8, truth, 50));
        saved = gone.r.world.snapshot();
    }
    Playground<D> other;
    other.build();
    for (int i = 0; i < 30; ++i) other.play(9);
    other.r.world.restore(saved);
    EXPECT_TRUE(follows(other, 8, truth, 90));
}

TEST_IN_BOTH(Rollback, APileFallsAsleepAtTheSameTick) {
    SKIP_ON_BOX2D_3();
    r.floor();
    for (int i = 0; i < 4; ++i) r.dynamic(0, 0.3F + 0.55F * static_cast<float>(i), D::box(1, 0.5F));
    const auto ticks_until_asleep = [&](bool rolls_back) {
        int ticks = 0;
        do {
            if (rolls_back) {
                const Snapshot saved = r.world.snapshot();
                r.tick(3);
                r.world.restore(saved);
            }
            r.tick();
        } while (r.physics.stats().awake > 0 && ++ticks < 600);
        return std::pair(ticks, r.world.state_hash());
    };
    const Snapshot start = r.world.snapshot();
    const auto straight = ticks_until_asleep(false);
    ASSERT_LT(straight.first, 600);
    r.world.restore(start);
    EXPECT_EQ(ticks_until_asleep(true), straight);
}

TEST_IN_BOTH(Rollback, ASolverIsReplacedAtTheSameTickAndAReplacedOneIsBroughtBack) {
    SKIP_ON_BOX2D_3();
    Playground<D> game;
    game.build();
    const auto play_on = [&] {
        std::vector<Observed> seen(10);
        for (Observed& tick : seen) tick = game.play(10);
        return seen;
    };
    std::vector<Entity> crowd(1200);
    for (float x = 100; Entity & tile : crowd) tile = game.r.fixed(x++, 0, D::box(0.5F, 0.5F));
    play_on();
    const Snapshot crowded = game.r.world.snapshot();
    const std::vector<Observed> with_crowd = play_on();

    game.r.world.restore(crowded);
    for (const Entity tile : crowd) game.r.world.despawn(tile);
    game.r.world.flush();
    game.r.physics.sync();
    const Snapshot emptied = game.r.world.snapshot();
    const std::vector<Observed> without_crowd = play_on();

    game.r.world.restore(emptied);
    EXPECT_EQ(play_on(), without_crowd);
    game.r.world.restore(crowded);
    EXPECT_EQ(play_on(), with_crowd);
}

TEST_IN_BOTH(Rollback, SceneryIsSharedBetweenSnapshotsUntilItIsEdited) {
    SKIP_ON_BOX2D_3();
    r.floor();
    r.dynamic(0, 0.5F, D::ball(0.5F));
    const auto bytes_of_next = [&] {
        r.tick(2);
        return r.world.snapshot().parts().front()->bytes();
    };
    bytes_of_next();
    const std::size_t bare = bytes_of_next();
    for (int i = 0; i < 300; ++i) r.fixed(100 + static_cast<float>(i), 0, D::box(0.5F, 0.5F));
    EXPECT_GT(bytes_of_next(), 10 * bare);
    const Snapshot saved = r.world.snapshot();
    r.tick();
    r.world.restore(saved);
    EXPECT_EQ(bytes_of_next(), bare);
}

TEST_IN_BOTH(Rollback, AFutureThatFailedLeavesNoTrace) {
    SKIP_ON_BOX2D_3();
    const std::vector<Observed> truth = straight_run<D>(11, 40);
    Playground<D> game;
    game.build();
    const Snapshot start = game.r.world.snapshot();
    const Entity doomed = game.r.fixed(0, 9, D::ball(1));
    const Entity ball = game.r.dynamic(0, 5, D::ball(1));
    game.r.tick();
    game.r.world.despawn(doomed);
    game.r.world.flush();
    game.r.body(ball).mass = 0;
    EXPECT_THROW(game.r.tick(), Error);
    EXPECT_THAT(inexact_library_of(game.r), testing::HasSubstr("failed step"));
    game.r.world.restore(start);
    EXPECT_TRUE(follows(game, 11, truth, 40));
}

TEST_IN_BOTH(Rollback, ACallThatWaitsForItsBodyIsKept) {
    const Entity entity = r.spawn(0, 0);
    r.weightless();
    r.physics.apply_impulse(entity, D::at(2, 0));
    const Snapshot saved = r.world.snapshot();
    for (int run = 0; run < 2; ++run) {
        r.world.add_component(entity, typename D::RigidBody{});
        r.world.flush();
        EXPECT_TRUE(is_at(r.velocity(entity), {2, 0}));
        r.world.restore(saved);
    }
}

TEST_IN_BOTH(Rollback, AJumpThatTheGameWritesBackIsUndone) {
    const Entity wall = r.fixed(0, 0, D::box(1, 1));
    r.tick();
    r.physics.set_position(wall, D::at(5, 0));
    r.transform(wall).position = {};
    r.tick();
    EXPECT_THAT(r.physics.overlap_point({}), testing::ElementsAre(wall));
}

TEST_IN_BOTH(Rollback, ASnapshotWithNoSolverIsRebuiltTheSameWhateverTheWorldHeld) {
    World bare;
    bare.insert_resource(typename D::Gravity{D::at(0, -G)});
    bare.spawn(typename D::Transform{D::at(0, -0.5F)}, typename D::Collider{D::box(20, 1)});
    for (int i = 0; i < 20; ++i) {
        bare.spawn(
            typename D::Transform{D::at(0.1F * static_cast<float>(i % 4), 0.5F * static_cast<float>(i))},
            typename D::RigidBody{}, typename D::Collider{D::box(0.4F, 0.4F)});
    }
    bare.flush();
    const Snapshot saved = bare.snapshot();
    ASSERT_TRUE(saved.parts().empty());

    Playground<D> used;
    used.build();
    for (int i = 0; i < 30; ++i) used.play(12);
    for (Rig<D>* each : {&r, &used.r}) {
        each->world.restore(saved);
        each->tick(90);
    }
    EXPECT_EQ(used.r.world.state_hash(), r.world.state_hash());
}

TEST(Rollback2D, ASnapshotAtAnotherScaleIsRebuilt) {
    Rig<In2D> r;
    r.floor();
    const Entity ball = r.dynamic(0, 0.5F, In2D::ball(0.5F));
    r.tick(5);
    World other;
    setup_physics_2d(other, {.pixels_per_meter = 32});
    other.restore(r.world.snapshot());
    for (int i = 0; i < 10; ++i) other.tick();
    EXPECT_NEAR(other.get<Transform2D>(ball)->position.y, 50, 1);
}

#undef SKIP_ON_BOX2D_3

} // namespace
