// A hull or a polygon is the solid that it encloses, however its points are given.
#include "physics/rig.hpp"

#include <algorithm>

namespace {

using namespace rig;

/// A grid through a box: its corners, and points on its edges, on its faces and inside it.
std::vector<Vec3> box_points(Vec3 size, int steps) {
    std::vector<Vec3> points;
    for (int x = 0; x <= steps; ++x)
        for (int y = 0; y <= steps; ++y)
            for (int z = 0; z <= steps; ++z)
                points.push_back((Vec3(x, y, z) / static_cast<float>(steps) - 0.5F) * size);
    return points;
}

struct Description {
    Collider3D collider{};
    Vec3 scale{1};
};

/// Ways to say one box.
std::vector<Description> descriptions_of(Vec3 size) {
    std::vector<Vec3> lopsided = box_points(size, 1);
    lopsided.insert(lopsided.begin(), 20, lopsided.back());
    lopsided.insert(lopsided.end(), 20, size * 0.4F);
    const Quat askew = glm::angleAxis(1.0F, normalize(Vec3(1, 2, 3)));
    std::vector<Vec3> turned = box_points(size, 5);
    for (Vec3& point : turned) point = askew * point;
    std::vector<Vec3> distant = box_points(size, 2);
    for (Vec3& point : distant) point += Vec3(300, -200, 100);
    return {{{ConvexHull{box_points(size, 1)}}},
            {{ConvexHull{lopsided}}},
            {{.shape = ConvexHull{turned}, .rotation = glm::conjugate(askew)}},
            {{.shape = ConvexHull{distant}, .offset = {-300, 200, -100}}},
            {{ConvexHull{box_points(Vec3(100), 3)}}, size * Vec3(-0.01F, 0.01F, 0.01F)}};
}

/// Of a body at the origin, after a blow.
Vec3 spin_after_blow(const Description& body, Vec3 impulse, Vec3 point) {
    Rig<In3D> r;
    const Entity entity = r.world.spawn(Transform3D{.scale = body.scale}, RigidBody3D{}, body.collider);
    r.physics.apply_impulse(entity, impulse, point);
    r.world.flush();
    return r.body(entity).angular_velocity;
}

TEST(Hulls, HaveTheCentreAndTheInertiaOfTheSameBox) {
    const Vec3 size(1, 2, 3);
    const Vec3 expected = spin_after_blow({{Box3{size}}}, {1, -2, 0.5F}, {0.3F, 0.2F, 1});
    for (const Description& hull : descriptions_of(size))
        EXPECT_LT(distance(spin_after_blow(hull, {1, -2, 0.5F}, {0.3F, 0.2F, 1}), expected), 2e-3);
}

TEST(Hulls, APyramidASheetAndACapsuleWeighAsTheBooksSay) {
    // A pyramid's centre is a quarter of the way up, and its moment about its axis is side² / 6 * 3 / 5.
    const ConvexHull pyramid{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 4, 0}}};
    EXPECT_LT(distance(spin_after_blow({{pyramid}}, {1, 0, 0}, {0, 1, 1}), Vec3(0, 2.5F, 0)), 1e-4);
    EXPECT_LT(distance(spin_after_blow({{pyramid}, {1, -2, 1}}, {1, 0, 0}, {0, -2, 1}), Vec3(0, 2.5F, 0)),
              1e-4);
    const ConvexHull sheet{box_points({2, 0, 2}, 2)};
    EXPECT_NEAR(spin_after_blow({{sheet}}, {1, 0, 0}, {0, 0, 1}).y, 1.5, 1e-4);
    const ConvexHull rod{box_points({0, 0, 2}, 4)};
    EXPECT_NEAR(spin_after_blow({{rod}}, {1, 0, 0}, {0, 0, 1}).y, 3, 1e-3);
    EXPECT_NEAR(spin_after_blow({{Capsule3{1, 2}}}, {1, 0, 0}, {0, 1, 0}).z, -2.5, 1e-4);
    EXPECT_NEAR(spin_after_blow({{Capsule3{1, 4}}}, {1, 0, 0}, {0, 1, 0}).z, -1 / 1.21, 1e-4);
}

TEST(Hulls, ShareACompoundBodysMassByTheirTrueVolume) {
    Rig<In3D> r;
    const Entity body = r.spawn(0, 0, RigidBody3D{}, Collider3D{Box3{}});
    // Its volume is 1 too, and its centre is at x = 4.
    const ConvexHull wedge{
        {{0, -0.5F, -0.5F}, {0, 0.5F, -0.5F}, {0, 0.5F, 0.5F}, {0, -0.5F, 0.5F}, {3, 0, 0}}};
    r.spawn(3.25F, 0, Collider3D{wedge}, Parent{body});
    r.physics.apply_impulse(body, {0, 1, 0}, {2, 0, 0});
    EXPECT_LT(length(r.body(body).angular_velocity), 1e-4);
}

TEST(Hulls, SlideAndRestAsTheSameBoxDoesOnEveryKindOfFloor) {
    const Vec3 size(1, 0.6F, 0.8F);
    const std::vector<std::pair<Shape3D, float>> floors{{Box3{{300, 1, 300}}, -0.5F},
                                                        {ConvexHull{box_points({90, 1, 90}, 3)}, -0.5F},
                                                        {In3D::terrain({{-40, 0}, {9, 0}, {40, 0}}), 0}};
    for (const auto& [floor, height] : floors) {
        for (const Description& hull : descriptions_of(size)) {
            Rig<In3D> r;
            r.fixed(0, height, floor);
            const Entity body = r.world.spawn(Transform3D{.position = {7, 0.3F, 0.2F}, .scale = hull.scale},
                                              RigidBody3D{.velocity = {6, 0, 0}}, hull.collider);
            r.world.flush();
            float hop = 0;
            for (int i = 0; i < 130; ++i) {
                r.tick();
                hop = std::max(hop, std::abs(r.position(body).y - 0.3F));
            }
            EXPECT_LT(hop, 1e-3) << floor.index();
            EXPECT_NEAR(r.position(body).x, 7 + 36 / G, 0.05) << floor.index();
            EXPECT_TRUE(r.physics.is_sleeping(body)) << floor.index();
        }
    }
}

TEST(Hulls, StackAndSleep) {
    Rig<In3D> r;
    r.floor();
    Entity top;
    float height = 0.26F;
    for (const Description& hull : descriptions_of({1, 0.5F, 1})) {
        top = r.world.spawn(Transform3D{{0, height, 0}, glm::angleAxis(height, Vec3(0, 1, 0)), hull.scale},
                            RigidBody3D{}, hull.collider);
        height += 0.51F;
    }
    r.world.flush();
    r.tick(150);
    EXPECT_TRUE(is_at(r.position(top), {0, 2.25F}));
    EXPECT_TRUE(r.physics.is_sleeping(top));
}

TEST(Hulls, AFaceOfManyCornersSettles) {
    Rig<In3D> r;
    r.floor();
    std::vector<Vec3> rim;
    for (int i = 0; i < 48; ++i) {
        const Vec2 corner = direction(PI / 24 * static_cast<float>(i)) * 0.5F;
        rim.insert(rim.end(), {Vec3(corner.x, 0, corner.y), Vec3(corner.x, 0.4F, corner.y)});
    }
    const Entity puck = r.spawn(0, 0, RigidBody3D{.velocity = {4, 0, 1}}, Collider3D{ConvexHull{rim}});
    r.tick(120);
    EXPECT_TRUE(r.physics.is_sleeping(puck));
    EXPECT_NEAR(r.position(puck).y, 0, 1e-3);
}

TEST(Hulls, WithNoVolumeStillRest) {
    Rig<In3D> r;
    r.floor();
    for (const Vec3 size : {Vec3(1, 0, 1), Vec3(1, 0, 0), Vec3(0)}) {
        const Entity body = r.dynamic(0, 0.2F, ConvexHull{box_points(size, 2)});
        r.tick(60);
        EXPECT_TRUE(is_at(r.position(body), {0, 0})) << size.x << size.z;
        r.world.despawn(body);
    }
}

TEST(Polygons, FarFromTheirOriginKeepTheirMoment) {
    Rig<In2D> r;
    r.weightless();
    const Polygon square{
        {{20'010, 10}, {20'010, -10}, {20'000, -10}, {19'990, -10}, {19'990, 10}, {19'990, 10}}};
    const Entity body = r.dynamic(-200, 0, square);
    r.physics.apply_torque(body, 4000);
    r.tick();
    EXPECT_NEAR(r.body(body).angular_velocity, 1, 1e-3);
}

TEST(Hulls, AFlatOneRestsOnAFlatFloor) {
    for (const Shape3D& floor :
         {In3D::terrain({{-5, 0}, {5, 0}}), Shape3D(ConvexHull{box_points({9, 0, 9}, 1)})}) {
        for (const float tilt : {0.0F, 0.02F, 0.1F, 0.3F, 0.7F, 1.2F}) {
            for (const float height : {0.6F, 4.0F}) {
                Rig<In3D> r;
                r.fixed(0, 0, floor);
                const Entity sheet = r.dynamic(0.3F, height, ConvexHull{box_points({1, 0, 1}, 1)});
                r.transform(sheet).rotation = In3D::turned(tilt);
                r.tick(180);
                EXPECT_NEAR(r.position(sheet).y, 0, 0.002) << floor.index() << " " << tilt << " " << height;
            }
        }
    }
}

} // namespace
