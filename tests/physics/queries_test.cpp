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

/// Runs a test on level floors of every kind, whose tops are at y = 0 from x = -4 to 4. A wall stands at x
/// = 3.
template <class D, class Check>
void on_each_floor(Check check) {
    for (int kind = 0; kind < 6; ++kind) {
        SCOPED_TRACE(kind);
        Rig<D> r;
        for (int i = 0; i < 8; ++i) {
            const float x = static_cast<float>(i) - 4;
            if (kind == 0) r.fixed(x + 0.5F, -0.5F, D::box(1, 1));
            if (kind == 1) r.fixed(x, 0, D::prism({{0, -1}, {1, -1}, {1, 0}, {0, 0}}));
        }
        if (kind == 2) r.fixed(0, -0.5F, D::box(8, 1));
        if (kind == 3) r.fixed(0, 0, D::terrain({{-4, 0}, {-1, 0}, {0, 0}, {1, 0}, {4, 0}}));
        if (kind == 4) r.fixed(0, 0, D::terrain({{4, 0}, {1, 0}, {0, 0}, {-4, 0}}));
        if (kind == 5)
            r.fixed(0, 0, D::terrain({{-4, 0}, {0, 0}, {1, 0}, {3, 0}, {3, 4}}));
        else
            r.fixed(4, 1, D::box(2, 2));
        r.physics.sync();
        check(r);
    }
}

/// Each is a metre wide and high.
template <class D>
std::vector<typename D::Shape> casters() {
    return {D::box(1, 1), D::ball(0.5F), D::capsule(0.5F, 1),
            D::prism({{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}})};
}

/// Casts along, away from and into the floor. `cast` takes a way, and `to_wall` is how far it may go along x.
template <class Cast>
void expect_on_floor(Cast cast, float to_wall) {
    EXPECT_THAT(cast(Vec2(to_wall - CM, 0)), IsEmpty());
    EXPECT_THAT(cast(Vec2(-1.5F, 0)), IsEmpty());
    EXPECT_THAT(cast(Vec2(0, 1)), IsEmpty());
    EXPECT_THAT(cast(Vec2(1.5F, 0.01F)), IsEmpty());
    const auto wall = cast(Vec2(8, 0));
    ASSERT_EQ(wall.size(), 1U);
    EXPECT_NEAR(wall[0].alpha, to_wall / 8, 1e-4);
    EXPECT_TRUE(is_at(Vec2(wall[0].normal), {-1, 0}));
    for (const Vec2 way : {Vec2(0, -1), Vec2(1, -0.2F), Vec2(0, -0.002F)}) {
        const auto floor = cast(way);
        ASSERT_THAT(floor, testing::Not(IsEmpty())) << way.y;
        EXPECT_NEAR(floor[0].alpha * way.y, 0, 1e-4);
        EXPECT_TRUE(is_at(Vec2(floor[0].normal), {0, 1})) << way.y;
    }
}

TEST_IN_BOTH(Queries, ARayThatBeginsOnAFloorGivesTheSameOnEveryKind) {
    on_each_floor<D>([](Rig<D>& s) {
        for (const Vec2 start : {Vec2(-1.3F, 0), Vec2(0, 0), Vec2(0.4F, -1e-5F), Vec2(0.4F, 1e-5F)}) {
            SCOPED_TRACE(testing::Message() << start.x << " " << start.y);
            expect_on_floor([&](Vec2 way) { return s.ray(start, start + way); }, 3 - start.x);
            const auto nearest = s.physics.raycast_closest(D::at(start.x, start.y), D::at(5, start.y));
            EXPECT_TRUE(is_at(s.metres(nearest.value().point), {3, 0}, 1e-3F));
        }
    });
}

TEST_IN_BOTH(Queries, AShapeThatBeginsOnAFloorGivesTheSameOnEveryKind) {
    on_each_floor<D>([](Rig<D>& s) {
        for (const auto& shape : casters<D>()) {
            for (const Vec2 start : {Vec2(-1.3F, 0.5F), Vec2(0.5F, 0.5F), Vec2(0, 0.4995F)}) {
                SCOPED_TRACE(testing::Message() << shape.index() << " at " << start.x);
                const auto from = D::at(start.x, start.y);
                expect_on_floor(
                    [&](Vec2 way) { return s.physics.shape_cast(shape, from, from + D::at(way.x, way.y)); },
                    2.5F - start.x);
            }
            const auto sunk = s.physics.shape_cast(shape, D::at(0.5F, 0.45F), D::at(2, 0.45F));
            EXPECT_EQ(sunk.at(0).alpha, 0);
            EXPECT_EQ(sunk.at(0).normal, D::at(0, 0));
        }
    });
}

TEST_IN_BOTH(Queries, ABodyAtRestFindsTheWayAlongItsFloorClear) {
    for (const auto& shape : casters<D>()) {
        on_each_floor<D>([&](Rig<D>& s) {
            const Entity body = s.spawn(-1.2F, 0.7F, typename D::RigidBody{.lock_rotation = true},
                                        typename D::Collider{shape});
            s.tick(90);
            const auto from = s.transform(body).position;
            EXPECT_THAT(s.physics.shape_cast(shape, from, from + D::at(3, 0), {.ignore = body}), IsEmpty())
                << shape.index() << " at " << s.position(body).y;
        });
    }
}

TEST_IN_BOTH(Queries, AShapeSlidesIntoACorridorOfTilesThatItExactlyFits) {
    for (const float x : {0.0F, 1.0F, 2.0F, 3.0F})
        for (const float y : {-1.0F, 1.0F}) r.fixed(x, y, D::box(1, 1));
    const Entity end = r.fixed(4, 0, D::box(1, 1));
    r.physics.sync();
    for (const auto& shape : casters<D>()) {
        for (const float x : {-2.0F, 1.0F}) {
            const auto hits = r.physics.shape_cast(shape, D::at(x, 0), D::at(x + 10, 0));
            ASSERT_EQ(hits.size(), 1U);
            EXPECT_EQ(hits[0].entity, end);
            EXPECT_NEAR(hits[0].alpha, (3 - x) / 10, 1e-4);
        }
    }
}

TEST_IN_BOTH(Queries, ARayBouncesOffEveryKindOfColliderWithoutHittingItAgain) {
    std::vector<typename D::Shape> shapes = casters<D>();
    shapes.push_back(
        D::terrain({{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.4F, 0.5F}, {-0.5F, 0.3F}, {-0.5F, -0.5F}}));
    for (const auto& shape : shapes) {
        Rig<D> s;
        s.fixed(0, 0, shape);
        s.physics.sync();
        for (int i = 0; i < 40; ++i) {
            const Vec2 from = direction(static_cast<float>(i)) * 3.0F;
            const auto hit = s.ray(from, {0.1F, 0.05F}).at(0);
            const Vec2 point = s.metres(hit.point);
            EXPECT_THAT(s.ray(point, point + glm::reflect(point - from, Vec2(hit.normal))), IsEmpty())
                << shape.index() << " " << i;
        }
    }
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
