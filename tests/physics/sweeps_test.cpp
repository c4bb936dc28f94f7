// In 3D, some pairs of shapes are swept by formula and the rest by a search. Each way checks another.
#include "physics/rig.hpp"

#include <keel/core/random.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace {

using namespace rig;

/// One shape's way past another, which is at the origin.
struct Flyby {
    Vec3 start{};
    Vec3 end{};
    Quat moving_turn{};
    Quat fixed_turn{};
};

/// A third are upright, so that sides are parallel. The shapes start apart, and about half of them meet.
std::vector<Flyby> flybys() {
    Random random{3};
    const auto vector = [&] {
        return Vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
    };
    const auto turn = [&](bool is_upright) {
        const float angle = is_upright ? 0 : random.uniform(-PI, PI);
        return glm::angleAxis(angle, normalize(vector()));
    };
    std::vector<Flyby> all(300);
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i] = {normalize(vector()) * 2.5F, vector(), turn(i % 3 == 0), turn(i % 3 == 0)};
    return all;
}

std::vector<std::optional<Hit3D>> hits_of(const Shape3D& moving, const Shape3D& fixed,
                                          const std::vector<Flyby>& ways) {
    Rig<In3D> r;
    const Entity target = r.fixed(0, 0, fixed);
    std::vector<std::optional<Hit3D>> found;
    for (const Flyby& way : ways) {
        r.transform(target).rotation = way.fixed_turn;
        r.physics.sync();
        const std::vector<Hit3D> hits = r.physics.shape_cast(moving, way.start, way.end, {}, way.moving_turn);
        found.push_back(hits.empty() ? std::nullopt : std::optional(hits.front()));
    }
    return found;
}

/// `sign` is -1 if the shapes have changed places.
void expect_same_hits(const std::vector<std::optional<Hit3D>>& found,
                      const std::vector<std::optional<Hit3D>>& expected, float sign = 1) {
    const auto misses = std::ranges::count_if(expected, [](const auto& hit) { return !hit; });
    EXPECT_THAT(misses, testing::AllOf(testing::Gt(10), testing::Lt(250)));
    for (std::size_t i = 0; i < found.size(); ++i) {
        ASSERT_EQ(found[i].has_value(), expected[i].has_value()) << i;
        if (!found[i]) continue;
        EXPECT_NEAR(found[i]->alpha, expected[i]->alpha, 1e-3) << i;
        EXPECT_GT(sign * dot(found[i]->normal, expected[i]->normal), 0.999F) << i;
    }
}

TEST(Sweeps3D, ARoundShapeMeetsABoxAsItDoesTheSameHullAndTheSameMesh) {
    const Vec3 size(1.2F, 0.5F, 0.8F);
    std::vector<Vec3> corners;
    corners.reserve(8);
    for (int i = 0; i < 8; ++i) corners.push_back((Vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5F) * size);
    const TriangleMesh mesh{corners, {0, 1, 2, 1, 3, 2, 4, 6, 5, 5, 6, 7, 0, 4, 1, 1, 4, 5,
                                      2, 3, 6, 3, 7, 6, 0, 2, 4, 2, 6, 4, 1, 5, 3, 3, 5, 7}};
    const std::vector<Flyby> ways = flybys();
    for (const Shape3D& round : {Shape3D(Capsule3{0.2F, 1.4F}), Shape3D(Sphere{0.3F})}) {
        const auto on_hull = hits_of(round, ConvexHull{corners}, ways);
        expect_same_hits(hits_of(round, Box3{size}, ways), on_hull);
        expect_same_hits(hits_of(round, mesh, ways), on_hull);
    }
}

TEST(Sweeps3D, TwoShapesMeetAlikeWhicheverOfThemMoves) {
    const std::vector<Flyby> ways = flybys();
    std::vector<Flyby> reversed = ways;
    for (Flyby& way : reversed) way = {-way.start, -way.end, way.fixed_turn, way.moving_turn};
    const Shape3D capsule = Capsule3{0.2F, 1.4F};
    const std::array<Shape3D, 4> others{Capsule3{0.3F, 1}, Sphere{0.4F}, Box3{{1, 0.5F, 0.7F}},
                                        Cylinder{0.4F, 0.8F}};
    for (const Shape3D& other : others) {
        SCOPED_TRACE(other.index());
        expect_same_hits(hits_of(capsule, other, ways), hits_of(other, capsule, reversed), -1);
    }
}

TEST(Sweeps3D, TwoCapsulesStopWithTheirAxesTheirRadiiApart) {
    const std::vector<Flyby> ways = flybys();
    const auto hits = hits_of(Capsule3{0.2F, 1.4F}, Capsule3{0.3F, 1.6F}, ways);
    for (std::size_t i = 0; i < ways.size(); ++i) {
        const Vec3 stop = glm::mix(ways[i].start, ways[i].end, hits[i] ? hits[i]->alpha : 1);
        float nearest = 10;
        for (int along = -100; along <= 100; ++along) {
            const Vec3 point =
                conjugate(ways[i].fixed_turn) * (stop + ways[i].moving_turn * Vec3(0, along, 0) / 200.0F);
            nearest = std::min(nearest, distance(point, Vec3(0, std::clamp(point.y, -0.5F, 0.5F), 0)));
        }
        EXPECT_GT(nearest, 0.499F) << i;
        EXPECT_TRUE(!hits[i] || nearest < 0.501F) << i;
    }
}

TEST(Sweeps3D, ACrowdThatPressesTogetherOnAStepStaysApartAndOnItsFeet) {
    constexpr float RADIUS = 0.3F;
    Rig<In3D> r;
    r.spawn(0, 0,
            Collider3D{TriangleMesh{{{-9, 0, -9}, {-9, 0, 9}, {9, 0, -9}, {9, 0, 9}}, {0, 1, 2, 1, 3, 2}}});
    r.fixed(0, 0.1F, Box3{{1.5F, 0.2F, 1.5F}});
    std::vector<Entity> crowd;
    for (int i = 0; i < 20; ++i) {
        const Vec2 place = direction(0.314F * static_cast<float>(i)) * (2.5F + 0.1F * static_cast<float>(i));
        crowd.push_back(r.spawn(place.x, 0.91F, CharacterController3D{.step_height = 0.3F},
                                Collider3D{Capsule3{RADIUS, 1.8F}}));
        r.transform(crowd.back()).position.z = place.y;
    }
    const auto from_above = [&](Entity walker) { return r.transform(walker).position * Vec3(1, 0, 1); };
    r.tick(10);
    for (int tick = 0; tick < 150; ++tick) {
        for (const Entity walker : crowd)
            r.world.get<CharacterController3D>(walker)->velocity =
                normalize_or_zero(from_above(walker)) * -3.0F;
        r.tick();
    }
    for (const Entity walker : crowd) {
        EXPECT_TRUE(r.world.get<CharacterController3D>(walker)->on_ground);
        EXPECT_LT(length(from_above(walker)), 2);
        EXPECT_NEAR(r.position(walker).y, 1, 0.11F);
        const auto overlaps = [&](Entity other) {
            return other != walker && distance(from_above(walker), from_above(other)) < 2 * RADIUS;
        };
        EXPECT_TRUE(std::ranges::none_of(crowd, overlaps));
    }
    EXPECT_TRUE(std::ranges::any_of(crowd, [&](Entity walker) { return r.position(walker).y > 1.09F; }));
}

} // namespace
