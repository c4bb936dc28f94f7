// Piles beside the best solvers, and the bridge's share of a tick. A solver can always be faster by letting
// bodies sink into each other, so each time comes with how well the pile is held.
#include "harness.hpp"
#include "physics_peers/peers.hpp"
#include "physics_spaces.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace physics_bench {
namespace {

using namespace keel;

constexpr int PILE_SETTLING_TICKS = 150;
constexpr int PILE_ROUNDS = 31;

template <class D>
class KeelPile final : public Simulated {
public:
    explicit KeelPile(const std::vector<Block>& blocks, const typename D::Options& options = {})
        : physics_(D::set_up(world_, options)) {
        world_.set_threads(1);
        for (const Block& block : blocks) bodies_.push_back(spawn<D>(world_, block));
        world_.flush();
    }

    void tick() override { world_.tick(); }

    std::vector<Pose> poses() const override {
        std::vector<Pose> all;
        all.reserve(bodies_.size());
        for (const Entity body : bodies_) all.push_back(D::pose_of(*world_.get<typename D::Transform>(body)));
        return all;
    }

    std::chrono::nanoseconds solver_time() const { return physics_.solver_time(); }

private:
    World world_;
    const typename D::Physics& physics_;
    std::vector<Entity> bodies_;
};

/// Two piles never lie alike, so they agree by how many bodies are over the floor, and no higher than the
/// pile began.
std::uint64_t count_held(const std::vector<Block>& blocks, const Simulated& pile) {
    const float top = blocks.back().position.y + 2 * BLOCK_SIZE;
    const auto is_held = [&](const Pose& pose) { return pose.position.y > 0 && pose.position.y < top; };
    return static_cast<std::uint64_t>(std::ranges::count_if(pile.poses(), is_held));
}

/// How deep a ball is in a block. Negative if they are apart.
float depth_in(const Block& block, const Pose& pose, Vec3 ball) {
    if (block.is_ball) return BLOCK_SIZE - distance(ball, pose.position);
    const Vec3 beyond = glm::abs(conjugate(pose.rotation) * (ball - pose.position)) - block.size / 2.0F;
    return BLOCK_SIZE / 2 - length(glm::max(beyond, 0.0F));
}

/// The mean of each ball's deepest overlap, and the mean speed of what should be at rest.
void report_quality(const std::string& who, const std::vector<Block>& blocks, Simulated& pile) {
    const std::vector<Pose> before = pile.poses();
    pile.tick();
    const std::vector<Pose> poses = pile.poses();
    double depths = 0;
    double speeds = 0;
    int balls = 0;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        speeds += distance(before[i].position, poses[i].position) / TICK;
        if (!blocks[i].is_ball) continue;
        float deepest = 0;
        for (std::size_t other = 0; other < blocks.size(); ++other)
            if (other != i)
                deepest = std::max(deepest, depth_in(blocks[other], poses[other], poses[i].position));
        depths += deepest;
        ++balls;
    }
    bench::report(fmt::format("  {}: overlap in mm", who), 1000 * depths / balls);
    bench::report(fmt::format("  {}: speed in mm/s", who),
                  1000 * speeds / static_cast<double>(blocks.size()));
}

/// Null where the library was not found.
struct PilePeer {
    std::string name{};
    std::unique_ptr<Simulated> (*make)(const std::vector<Block>&) = nullptr;
};

#ifdef KEEL_BENCH_BOX2D_3
const PilePeer peer_2d{"Box2D 3.1", pile_in_box2d};
#else
const PilePeer peer_2d;
#endif
#ifdef KEEL_BENCH_JOLT
const PilePeer peer_3d{"Jolt", pile_in_jolt};
#else
const PilePeer peer_3d;
#endif

bench::Contender settled(std::string name, const std::vector<Block>& blocks, Simulated& pile) {
    for (int i = 0; i < PILE_SETTLING_TICKS; ++i) pile.tick();
    return {.name = std::move(name),
            .run = [&] { pile.tick(); },
            .checksum = [&] { return count_held(blocks, pile); }};
}

/// All of a tick but the solver's step: reading components, writing poses back, and events. Both times are of
/// one world, so how collisions are handled plays no part in the first.
template <class D>
void compare_bridge(const std::string& work, KeelPile<D>& pile, std::optional<double> target) {
    std::chrono::nanoseconds whole{};
    const auto tick = [&] {
        const auto start = bench::Clock::now();
        pile.tick();
        whole = bench::Clock::now() - start;
    };
    bench::compare({
        .work = work,
        .ours = {.name = "keel", .run = tick, .timed_part = [&] { return whole - pile.solver_time(); }},
        .peer = bench::Contender{.name = "the solver's step",
                                 .run = tick,
                                 .timed_part = [&] { return pile.solver_time(); }},
        .target = target,
        .rounds = 11,
    });
}

/// The bridge's worst case: every body moves, and the solver has no contact to work on.
template <class D>
void compare_bridge_in_flight(const std::string& work, std::vector<Block> blocks) {
    std::erase_if(blocks, [](const Block& block) { return block.is_wall; });
    for (Block& block : blocks) block.position *= 10.0F;
    KeelPile<D> falling(blocks);
    compare_bridge(work, falling, std::nullopt);
}

template <class D>
void compare_pile(const std::string& work, const std::vector<Block>& blocks, KeelPile<D>& ours,
                  const PilePeer& peer) {
    const std::unique_ptr<Simulated> theirs = peer.make ? peer.make(blocks) : nullptr;
    bench::compare({
        .work = work,
        .ours = settled("keel", blocks, ours),
        .peer = theirs ? std::optional(settled(peer.name, blocks, *theirs)) : std::nullopt,
        .rounds = PILE_ROUNDS,
    });
    report_quality("Keel", blocks, ours);
    if (theirs) report_quality(peer.name, blocks, *theirs);
}

const bench::Suite piles_2d("physics2d", [] {
    const std::vector<Block> blocks = pile_of(160, 1, 25);
    KeelPile<In2D> pile(blocks);
    compare_pile("2D tick, a pile of 4000", blocks, pile, peer_2d);
    compare_bridge("2D bridge, that pile", pile, 0.1);
    compare_bridge_in_flight<In2D>("2D bridge, 4000 bodies in flight", blocks);
});

const bench::Suite piles_3d("physics3d", [] {
    const std::vector<Block> blocks = pile_of(20, 20, 5);
    KeelPile<In3D> pile(blocks);
    compare_pile("3D tick, a pile of 2000", blocks, pile, peer_3d);
    compare_bridge("3D bridge, that pile", pile, 0.1);
    compare_bridge_in_flight<In3D>("3D bridge, 2000 bodies in flight", blocks);
    for (const int substeps : {2, 1}) {
        KeelPile<In3D> coarse(blocks, {.substeps = substeps});
        compare_pile(fmt::format("3D tick, a pile of 2000, substeps = {}", substeps), blocks, coarse,
                     peer_3d);
    }
});

} // namespace
} // namespace physics_bench
