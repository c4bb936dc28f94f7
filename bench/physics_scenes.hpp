// The scenes of the physics benchmarks as plain data, so that Keel and its peers all build the same ones.
// Lengths are in metres.
#pragma once

#include <keel/core/math.hpp>

#include <cstdint>
#include <vector>

namespace physics_bench {

using keel::Quat;
using keel::Vec3;

inline constexpr float TICK = 1.0F / 60;
inline constexpr float GRAVITY = 9.81F;

inline constexpr float BLOCK_SIZE = 0.2F;
/// Of two blocks together. Each library has its own rule for combining those of two shapes.
inline constexpr float PAIR_FRICTION = 0.25F;
inline constexpr float PAIR_ELASTICITY = 0.09F;

/// A static box, or else a box or a ball of one kilogram that may not sleep.
struct Block {
    Vec3 position{};
    Vec3 size{BLOCK_SIZE};
    bool is_wall = false;
    bool is_ball = false;
};

/// Balls and boxes alternate, and start nearly packed in a bin. One row deep for 2D.
std::vector<Block> pile_of(int columns, int rows, int layers);

struct Pose {
    Vec3 position{};
    Quat rotation{1, 0, 0, 0};
};

/// A scene in one library.
class Simulated {
public:
    Simulated() = default;
    Simulated(const Simulated&) = delete;
    Simulated& operator=(const Simulated&) = delete;
    virtual ~Simulated() = default;

    virtual void tick() = 0;
    /// Of a pile's blocks or of a crowd's characters, in the scene's order.
    virtual std::vector<Pose> poses() const = 0;
};

/// Characters who all make for one moving point, so that they never stop pressing on each other. It leads
/// them over rolling ground, between pillars and across a stepped terrace.
struct CrowdScene {
    static constexpr float RADIUS = 0.3F;
    static constexpr float HEIGHT = 1.8F;
    static constexpr float STEP_HEIGHT = 0.3F;
    static constexpr float MAX_SLOPE = keel::radians(50.0F);

    CrowdScene();

    static Vec3 goal_at(int tick);
    /// Over the ground.
    static Vec3 velocity_towards(Vec3 goal, Vec3 position);

    /// The ground's triangles, which are counter-clockwise from above.
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Block> steps;
    std::vector<Block> pillars;
    /// Of the centres of 100 capsules.
    std::vector<Vec3> starts;
};

} // namespace physics_bench
