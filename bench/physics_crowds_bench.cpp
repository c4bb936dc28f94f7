// Characters who press on each other, so that most moves meet several others.
#include "harness.hpp"
#include "physics_peers/peers.hpp"
#include "physics_spaces.hpp"

#include <algorithm>

namespace physics_bench {
namespace {

using namespace keel;

/// In 2D the scene is seen from above, with no gravity, no ground and no steps.
template <class D>
class KeelCrowd final : public Simulated {
public:
    explicit KeelCrowd(const CrowdScene& scene) {
        world_.set_threads(1);
        D::set_up(world_);
        build(scene, D{});
        world_.flush();
    }

    void tick() override {
        const Vec3 goal = CrowdScene::goal_at(ticks_++);
        for (auto [transform, character] : world_.query<const typename D::Transform, typename D::Character>())
            steer(character, CrowdScene::velocity_towards(goal, position_of(transform)));
        world_.tick();
    }

    std::vector<Pose> poses() const override {
        std::vector<Pose> all;
        all.reserve(characters_.size());
        for (const Entity character : characters_)
            all.push_back({position_of(*world_.get<typename D::Transform>(character))});
        return all;
    }

private:
    static Vec2 from_above(Vec3 v) { return Vec2(v.x, v.z) * In2D::METRE; }
    static Vec3 position_of(const Transform3D& transform) { return transform.position; }
    static Vec3 position_of(const Transform2D& transform) {
        const Vec2 metres = transform.position / In2D::METRE;
        return {metres.x, CrowdScene::HEIGHT / 2, metres.y};
    }
    static void steer(CharacterController2D& character, Vec3 walk) { character.velocity = from_above(walk); }
    static void steer(CharacterController3D& character, Vec3 walk) {
        character.velocity = {walk.x, character.velocity.y, walk.z};
    }

    void build(const CrowdScene& scene, In2D /*space*/) {
        world_.resource<Gravity2D>().acceleration = {};
        for (const Block& pillar : scene.pillars)
            world_.spawn(Transform2D{from_above(pillar.position)}, Collider2D{Box2{from_above(pillar.size)}});
        for (const Vec3 start : scene.starts) {
            characters_.push_back(world_.spawn(Transform2D{from_above(start)}, CharacterController2D{},
                                               Collider2D{Circle{CrowdScene::RADIUS * In2D::METRE}}));
        }
    }

    void build(const CrowdScene& scene, In3D /*space*/) {
        world_.spawn(Transform3D{}, Collider3D{TriangleMesh{scene.vertices, scene.indices}});
        for (const Block& step : scene.steps) spawn<In3D>(world_, step);
        for (const Block& pillar : scene.pillars) spawn<In3D>(world_, pillar);
        const CharacterController3D character{.max_slope = CrowdScene::MAX_SLOPE,
                                              .step_height = CrowdScene::STEP_HEIGHT};
        for (const Vec3 start : scene.starts) {
            characters_.push_back(world_.spawn(Transform3D{start}, character,
                                               Collider3D{Capsule3{CrowdScene::RADIUS, CrowdScene::HEIGHT}}));
        }
    }

    World world_;
    std::vector<Entity> characters_;
    int ticks_ = 0;
};

/// Two crowds never stand alike, so they agree by how many are on their feet and have followed the goal.
std::uint64_t count_followers(const Simulated& crowd, int ticks) {
    const auto follows = [&](const Pose& pose) {
        return pose.position.y > 0.7F && pose.position.y < 1.5F &&
               distance(pose.position, CrowdScene::goal_at(ticks)) < 13;
    };
    return static_cast<std::uint64_t>(std::ranges::count_if(crowd.poses(), follows));
}

/// The mean distance from each to its nearest neighbour, less that at which they touch.
double mean_gap(const Simulated& crowd) {
    const std::vector<Pose> poses = crowd.poses();
    double gaps = 0;
    for (const Pose& own : poses) {
        float nearest = 100;
        for (const Pose& other : poses)
            if (&other != &own)
                nearest = std::min(nearest, length((own.position - other.position) * Vec3(1, 0, 1)));
        gaps += nearest - 2 * CrowdScene::RADIUS;
    }
    return gaps / static_cast<double>(poses.size());
}

void compare_crowd(const std::string& work, Simulated& ours, const std::string& peer, Simulated* theirs) {
    constexpr int GATHERING_TICKS = 180;
    constexpr int TICKS = 20;
    constexpr int ROUNDS = 15;
    const auto gathered = [](std::string name, Simulated& crowd) {
        const auto walk = [&crowd](int ticks) {
            for (int i = 0; i < ticks; ++i) crowd.tick();
        };
        walk(GATHERING_TICKS);
        return bench::Contender{
            .name = std::move(name),
            .run = [walk] { walk(TICKS); },
            .checksum = [&crowd] { return count_followers(crowd, GATHERING_TICKS + (ROUNDS + 1) * TICKS); }};
    };
    bench::compare({
        .work = work,
        .items = TICKS,
        .ours = gathered("keel", ours),
        .peer = theirs ? std::optional(gathered(peer, *theirs)) : std::nullopt,
        .target = 1,
        .rounds = ROUNDS,
    });
    bench::report("  Keel: gap to a neighbour in mm", 1000 * mean_gap(ours));
    if (theirs) bench::report("  " + peer + ": gap to a neighbour in mm", 1000 * mean_gap(*theirs));
}

const bench::Suite crowds("crowds", [] {
    const CrowdScene scene;
    KeelCrowd<In2D> in_2d(scene);
    compare_crowd("2D tick, 100 characters in a crowd", in_2d, "", nullptr);

    KeelCrowd<In3D> in_3d(scene);
    std::unique_ptr<Simulated> jolt;
#ifdef KEEL_BENCH_JOLT
    jolt = crowd_in_jolt(scene);
#endif
    compare_crowd("3D tick, 100 characters in a crowd", in_3d, "Jolt", jolt.get());
});

} // namespace
} // namespace physics_bench
