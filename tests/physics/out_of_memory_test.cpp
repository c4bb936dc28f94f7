// Physics goes on after any one allocation has failed.
#include "physics/rig.hpp"
#include "support/allocation_counter.hpp"

#include <exception>

namespace {

using namespace rig;

/// Whether the allocation with this number was reached.
template <class Work>
bool run_failing(std::size_t number, Work work) {
    const std::size_t before = support::allocations_so_far();
    support::fail_allocation(number);
    bool has_thrown = false;
    try {
        work();
    } catch (const std::exception&) {
        has_thrown = true;
    }
    support::fail_allocation(0);
    return has_thrown || support::allocations_so_far() - before >= number;
}

TEST_IN_BOTH(OutOfMemory, BodiesJointsAndContactsRecover) {
    for (std::size_t number = 1;; ++number) {
        SCOPED_TRACE(number);
        Rig<D> s;
        s.world.set_threads(1);
        s.floor();
        const Entity crate = s.dynamic(0, 0.5F, D::box(1, 1));
        const Entity ball = s.dynamic(3, 0.5F, D::ball(0.5F));
        const Entity bob = s.spawn(6, 2, typename D::RigidBody{}, typename D::Joint{});
        const auto tick_twice = [&] {
            for (int i = 0; i < 2; ++i) s.world.tick();
        };
        if (!run_failing(number, tick_twice)) break;
        EXPECT_NO_THROW(s.ray({0, 5}, {0, -5}));
        s.tick(10);
        EXPECT_TRUE(is_at(s.position(crate), {0, 0.5F}));
        EXPECT_TRUE(is_at(s.position(ball), {3, 0.5F}));
        EXPECT_TRUE(is_at(s.position(bob), {6, 2}));
        EXPECT_EQ(s.physics.contacts().size(), 2U);
        s.world.despawn(crate);
        s.tick(2);
        EXPECT_EQ(s.ends.size(), 1U);
    }
}

TEST_IN_BOTH(OutOfMemory, ASnapshotOrARestoreThatFailedSpoilsNoLaterOne) {
    r.world.set_threads(1);
    r.floor();
    const Entity crate = r.dynamic(0, 0.5F, D::box(1, 1));
    r.spawn(0.3F, 1.5F, typename D::RigidBody{}, typename D::Collider{D::ball(0.5F)},
            typename D::Joint{.kind = SpringJoint{}, .other = crate, .collide = true});
    r.tick(5);
    const Snapshot saved = r.world.snapshot();
    const auto hash_after_restore = [&] {
        r.world.restore(saved);
        r.tick(3);
        return r.world.state_hash();
    };
    const std::uint64_t expected = hash_after_restore();
    const auto roll_back = [&] {
        r.world.snapshot();
        r.world.restore(saved);
    };
    for (std::size_t number = 1;; ++number) {
        r.world.despawn(crate);
        r.fixed(3, 1, D::ball(1));
        r.tick();
        if (!run_failing(number, roll_back)) break;
        ASSERT_EQ(hash_after_restore(), expected) << number;
    }
}

} // namespace
