// Many colliders, shapes and joints at once take other paths than a few, and must come out the same.
#include "physics/rig.hpp"

namespace {

using namespace rig;

TEST_IN_BOTH(Crowds, ARowOfTilesIsAllFoundAndWhatIsLeftOfItGoesOn) {
    std::vector<Entity> tiles;
    tiles.reserve(1500);
    for (int i = 0; i < 1500; ++i) tiles.push_back(r.fixed(static_cast<float>(i), -0.5F, D::box(1, 1)));
    const Entity box = r.dynamic(0, 0.25F, D::box(0.5F, 0.5F));
    const Entity bob = r.spawn(-3, 0, typename D::RigidBody{},
                               typename D::Joint{.kind = DistanceJoint{}, .other_anchor = D::at(-3, 1)});
    r.tick(5);
    for (std::size_t i = 1; i < tiles.size(); i += 37) {
        const auto x = static_cast<float>(i);
        EXPECT_EQ(r.ray({x, 1}, {x, -1}).at(0).entity, tiles[i]);
    }

    for (std::size_t i = 1; i < tiles.size(); ++i) r.world.despawn(tiles[i]);
    r.tick(60);
    EXPECT_EQ(r.physics.stats().colliders, 2U);
    EXPECT_TRUE(is_at(r.position(box), {0, 0.25F}));
    EXPECT_TRUE(is_at(r.position(bob), {-3, 0}));
    EXPECT_EQ(r.begins.size(), 1U);
    EXPECT_TRUE(r.ends.empty());
}

TEST_IN_BOTH(Crowds, ABodyThatLosesMostOfItsShapesKeepsTheRestAndItsJoints) {
    const Entity raft = r.spawn(0, 0, typename D::RigidBody{.mass = 500}, typename D::Joint{});
    std::vector<Entity> logs;
    logs.reserve(401);
    for (int i = -200; i <= 200; ++i)
        logs.push_back(r.spawn(0.1F * static_cast<float>(i), -0.05F, typename D::Collider{D::box(0.1F, 0.1F)},
                               Parent{raft}));
    const Entity kept = r.dynamic(0, 0.03F, D::ball(0.03F));
    const Entity lost = r.dynamic(1, 0.03F, D::ball(0.03F));
    r.tick(40);
    for (std::size_t i = 0; i < logs.size(); ++i)
        if (i % 4 != 0) r.world.despawn(logs[i]);
    r.tick(40);
    EXPECT_EQ(r.physics.stats().colliders, 103U);
    EXPECT_TRUE(is_at(r.position(kept), {0, 0.03F}));
    EXPECT_LT(r.position(lost).y, -1);
    EXPECT_EQ(r.ends.size(), 1U);
    EXPECT_EQ(r.physics.contacts(raft).size(), 1U);
}

TEST_IN_BOTH(Crowds, TwoBodiesCollideAgainOnlyWhenTheirLastJointIsGone) {
    const Entity floor = r.floor();
    const Entity ball = r.dynamic(0, 0.4F, D::ball(0.5F));
    const typename D::Joint joint{.other = floor, .body = ball};
    const Entity first = r.world.spawn(joint), second = r.world.spawn(joint);
    r.world.flush();
    r.tick(2);
    r.world.despawn(first);
    r.tick(5);
    EXPECT_TRUE(r.begins.empty());
    r.world.despawn(second);
    r.tick(5);
    EXPECT_EQ(r.begins.size(), 1U);
}

TEST(Crowds3D, CollidersThatShareAMeshEachHaveTheirOwnScale) {
    Rig<In3D> r;
    const Shape3D ramp = In3D::terrain({{0, 0}, {1, 1}, {2, 1}});
    const std::vector<Vec3> scales{{1, 1, 1}, {3, 2, 1}, {-2, 1, 1}, {1, -1, -1}, {1, 0, 1}};
    std::vector<Entity> balls;
    for (const Vec3 scale : scales) {
        const float x = 20 * static_cast<float>(balls.size());
        r.transform(r.fixed(x, 0, ramp)).scale = scale;
        balls.push_back(r.dynamic(x + 1.5F * scale.x, scale.y + 0.3F, Sphere{0.2F}));
    }
    r.tick(30);
    r.world.restore(r.world.snapshot());
    r.tick(30);
    for (std::size_t i = 0; i < scales.size(); ++i) {
        const float x = 20 * static_cast<float>(i) + 0.5F * scales[i].x;
        EXPECT_NEAR(r.ray({x, 5}, {x, -5}).at(0).point.y, 0.5F * scales[i].y, 1e-3) << i;
        EXPECT_NEAR(r.position(balls[i]).y, scales[i].y + 0.2F, CM) << i;
    }
}

} // namespace
