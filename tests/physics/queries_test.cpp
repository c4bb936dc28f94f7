#include "physics/rig.hpp"

#include <keel/core/random.hpp>

namespace {

using namespace rig;
using testing::ElementsAre;
using testing::IsEmpty;

TEST_IN_BOTH(Queries, ARayThroughThreeBodiesHitsThemNearestFirst) {
    r.weightless();
    const Entity last = r.dynamic(8, 0, D::capsule(0.5F, 2));
    const Entity first = r.fixed(2, 0, D::ball(0.5F));
    const Entity middle = r.kinematic(5, 0, D::box(1, 1));
    r.tick();
    const auto hits = r.ray({0, 0}, {10, 0});
    ASSERT_EQ(hits.size(), 3U);
    const std::array entities{first, middle, last};
    for (std::size_t i = 0; i < 3; ++i) {
        const float x = 1.5F + 3 * static_cast<float>(i);
        EXPECT_EQ(hits[i].entity, entities.at(i));
        EXPECT_TRUE(is_at(r.metres(hits[i].point), {x, 0}, 1e-3F));
        EXPECT_TRUE(is_at(Vec2(hits[i].normal), {-1, 0}, 1e-3F));
        EXPECT_NEAR(hits[i].alpha, x / 10, 1e-4);
    }
    EXPECT_EQ(r.physics.raycast_closest(D::at(10, 0), D::at(0, 0))->entity, last);
    EXPECT_FALSE(r.physics.raycast_closest(D::at(0, 0), D::at(1.4F, 0)));
    EXPECT_THAT(r.ray({0, 0}, {0, 0}), IsEmpty());
}

TEST_IN_BOTH(Queries, RaysFromAnywhereMeetALargeFloorExactly) {
    for (const auto& shape : {D::box(200, 2), D::terrain({{-100, 1}, {0, 1}, {100, 1}})}) {
        Rig<D> s;
        s.fixed(0, -1, shape);
        s.physics.sync();
        Random random(7);
        for (int i = 0; i < 500; ++i) {
            const Vec2 target(random.uniform(-90.0F, 90.0F), 0);
            const Vec2 way = direction(random.uniform(0.05F, 3.1F)) * random.uniform(0.1F, 300.0F);
            const auto hits = s.ray(target + way, target - way);
            ASSERT_EQ(hits.size(), 1U) << i;
            ASSERT_TRUE(is_at(s.metres(hits[0].point), target, 0.3F * CM)) << i;
            ASSERT_TRUE(is_at(Vec2(hits[0].normal), {0, 1}, 1e-3F)) << i;
        }
    }
}

TEST_IN_BOTH(Queries, AChildColliderFollowsItsParentsScaleAndTurn) {
    for (const bool has_body : {false, true}) {
        Rig<D> s;
        const Entity parent =
            has_body ? s.spawn(20, 0, typename D::RigidBody{BodyType::Kinematic}) : s.spawn(20, 0);
        s.transform(parent).scale *= 2;
        const Entity child = s.spawn(1, 0, typename D::Collider{D::box(1, 1)}, Parent{parent});
        const auto extent = [&] {
            s.tick();
            EXPECT_EQ(s.ray({0, 0}, {40, 0}).at(0).entity, child);
            return Vec2(s.metres(s.ray({0, 0}, {40, 0}).at(0).point).x,
                        s.metres(s.ray({40, 0}, {0, 0}).at(0).point).x);
        };
        EXPECT_TRUE(is_at(extent(), {21, 23}, 1e-3F));
        s.transform(parent).rotation = D::turned(PI);
        EXPECT_TRUE(is_at(extent(), {17, 19}, 1e-3F));
        s.transform(parent).scale.x = -3;
        EXPECT_TRUE(is_at(extent(), {21.5F, 24.5F}, 1e-3F));
    }
}

TEST_IN_BOTH(Queries, FiltersLeaveOutCategoriesSensorsAndOneBody) {
    const Entity own = r.fixed(0, 0, D::ball(0.5F));
    const Entity sensor = r.spawn(2, 0, typename D::Collider{.shape = D::ball(0.5F), .sensor = true});
    const Entity wall = r.spawn(4, 0, typename D::Collider{.shape = D::ball(0.5F), .category_bits = 4});
    r.physics.sync();
    const auto nearest = [&](const HitFilter& filter) {
        return r.physics.raycast_closest(D::at(0, 0), D::at(9, 0), filter).value();
    };
    EXPECT_EQ(nearest({}).entity, own);
    EXPECT_EQ(nearest({}).alpha, 0);
    EXPECT_EQ(nearest({}).normal, D::at(0, 0));
    EXPECT_EQ(nearest({.ignore = own}).entity, sensor);
    EXPECT_EQ(nearest({.sensors = false, .ignore = own}).entity, wall);
    EXPECT_EQ(nearest({.mask_bits = 4}).entity, wall);
}

TEST_IN_BOTH(Queries, AShapeCastStopsWhereTheShapeTouches) {
    const Entity floor = r.floor();
    r.physics.sync();
    const auto ball = r.physics.shape_cast(D::ball(0.5F), D::at(3, 2), D::at(3, -2));
    ASSERT_EQ(ball.size(), 1U);
    EXPECT_EQ(ball[0].entity, floor);
    EXPECT_NEAR(ball[0].alpha, 1.5 / 4, 1e-4);
    EXPECT_TRUE(is_at(r.metres(ball[0].point), {3, 0}, 1e-3F));
    const auto diamond = r.physics.shape_cast(D::box(1, 1), D::at(0, 2), D::at(0, 0), {}, D::turned(PI / 4));
    EXPECT_NEAR(diamond.at(0).alpha, 1 - std::sqrt(0.5) / 2, 1e-4);
    EXPECT_THAT(support::error_of([&] { r.physics.shape_cast(D::ball(-1), {}, {}); }),
                support::mentions("shape_cast", "shape.radius"));
}

TEST_IN_BOTH(Queries, OverlapsUseTheTrueShapes) {
    const Entity ball = r.fixed(0, 0, D::ball(1));
    const Entity box = r.fixed(2, 0, D::box(1, 1));
    r.physics.sync();
    EXPECT_THAT(r.physics.overlap(D::box(1, 0.2F), D::at(1.25F, 0)), ElementsAre(ball, box));
    EXPECT_THAT(r.physics.overlap(D::box(1, 0.2F), D::at(1.25F, 0), {}, D::turned(PI / 2)), IsEmpty());
    EXPECT_THAT(r.physics.overlap(D::ball(9), D::at(0, 0)), ElementsAre(ball, box));
    EXPECT_THAT(r.physics.overlap_point(D::at(2, 0)), ElementsAre(box));
    EXPECT_THAT(r.physics.overlap_point(D::at(0, 0)), ElementsAre(ball));
    EXPECT_THAT(r.physics.overlap_point(D::at(0.8F, 0.8F)), IsEmpty());
}

TEST_IN_BOTH(Queries, ContactsAreWhereTheBodiesAreNow) {
    const Entity ground = r.fixed(0, 0, D::terrain({{-5, 0}, {5, 0}}));
    const Entity ball = r.dynamic(0, 0.5F, D::ball(0.5F), 0, 0);
    r.body(ball).velocity = D::at(2, 0);
    r.tick(60);
    const auto own = r.physics.contacts(ball);
    ASSERT_EQ(own.size(), 1U);
    EXPECT_EQ(own[0].entity, ground);
    EXPECT_TRUE(is_at(r.metres(own[0].point), {2, 0}));
    EXPECT_TRUE(is_at(Vec2(own[0].normal), {0, -1}));
    EXPECT_TRUE(is_at(Vec2(r.physics.contacts(ground).at(0).normal), {0, 1}));
    r.physics.set_position(ball, D::at(0, 5));
    r.tick();
    EXPECT_THAT(r.physics.contacts(ball), IsEmpty());
}

TEST_IN_BOTH(Queries, AFilterLeavesContactsOut) {
    const Entity floor = r.floor();
    const Entity zone = r.spawn(0, 1, typename D::Collider{.shape = D::box(1, 1), .sensor = true});
    const Entity ball = r.dynamic(0, 0.5F, D::ball(0.5F));
    r.tick(10);
    const auto touched = [&](const HitFilter& filter) {
        std::vector<Entity> others;
        for (const auto& contact : r.physics.contacts(ball, filter)) others.push_back(contact.entity);
        return others;
    };
    EXPECT_THAT(touched({}), ElementsAre(floor, zone));
    EXPECT_THAT(touched({.sensors = false}), ElementsAre(floor));
    EXPECT_THAT(touched({.ignore = floor}), ElementsAre(zone));
    EXPECT_THAT(touched({.mask_bits = 2}), IsEmpty());
}

TEST_IN_BOTH(Queries, DebugDrawingCanReadCollidersContactsAndRays) {
    const Entity floor = r.floor();
    const Entity body = r.spawn(3, 0.5F, typename D::RigidBody{});
    const Entity part = r.spawn(1, 0, typename D::Collider{D::ball(0.5F)}, Parent{body});
    r.world.system(Phase::Update,
                   [](const typename D::Physics& physics) { physics.raycast(D::at(0, 1), D::at(0, -1)); });
    r.tick(5);
    EXPECT_THAT(r.physics.recorded_rays(), IsEmpty());
    r.physics.record_rays(true);
    r.tick(2);
    ASSERT_EQ(r.physics.recorded_rays().size(), 1U);
    EXPECT_EQ(r.physics.recorded_rays()[0].nearest.value().entity, floor);

    const auto contacts = r.physics.contacts();
    ASSERT_EQ(contacts.size(), 1U);
    EXPECT_EQ(std::pair(contacts[0].own, contacts[0].entity), std::pair(floor, part));
    EXPECT_TRUE(is_at(r.metres(contacts[0].point), {4, 0}));
    const auto placement = r.physics.placement_of(part).value();
    EXPECT_TRUE(is_at(r.metres(placement.pose.position), {4, 0.5F}));
    EXPECT_EQ(std::pair(placement.body, placement.type), std::pair(body, BodyType::Dynamic));
    EXPECT_FALSE(r.physics.placement_of(body));
}

TEST(Polygons, MayRunEitherWayButNotBeConcave) {
    Rig<In2D> r;
    const Entity closed = r.fixed(0, 0, Polygon{{{0, 0}, {0, 50}, {0, 100}, {100, 0}, {0, 0}}});
    r.tick();
    EXPECT_THAT(r.physics.overlap_point({20, 20}), ElementsAre(closed));
    r.collider(closed).shape = Polygon{{{0, 0}, {100, 0}, {20, 20}, {0, 100}}};
    EXPECT_THAT(support::error_of([&] { r.tick(); }), support::mentions("shape.points", "convex"));
}

TEST(Meshes, AnIndexPastTheVerticesIsRefused) {
    Rig<In3D> r;
    r.fixed(0, 0, TriangleMesh{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {0, 1, 3}});
    EXPECT_THAT(support::error_of([&] { r.tick(); }), support::mentions("shape.indices", "3 vertices"));
}

} // namespace
