#pragma once

#include "box2d2/records.hpp"

#include <vector>

namespace keel::physics::box2d {

/// Box2D caps how far a body moves and turns in one step, and takes the excess off its velocity. This cuts a
/// tick into steps that stay under both caps.
class Pacing {
public:
    /// `max_speed` is in metres a second.
    Pacing(const b2World& world, float max_speed) : world_(world), max_speed_(max_speed) {}

    /// Holds the bodies to the greatest speed, and returns how many steps the tick needs.
    int start_tick(const AwakeList& awake, float dt);
    /// Gives the bodies that spun in the open the turn that Box2D denied them.
    void finish_tick(float substep, int substeps);

private:
    /// A body that can touch nothing in this tick. Its spin is a formula, and need not slow the world.
    struct Spinner {
        BodyRecord* record = nullptr;
        float angle = 0;
        float spin = 0;
    };

    bool is_in_the_open(const BodyRecord& record, float way) const;

    const b2World& world_;
    float max_speed_;
    std::vector<Spinner> spinners_;
};

} // namespace keel::physics::box2d
