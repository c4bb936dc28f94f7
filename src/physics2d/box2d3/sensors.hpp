#pragma once

#include "box2d3/records.hpp"

#include <map>

namespace keel::physics::box2d {

/// Finds what overlaps the sensors. Box2D 3.1.1's own test loses a round shape whose centre is within half a
/// millimetre of the other's outline, so that a ball could enter a goal twice.
class Sensors {
public:
    explicit Sensors(Units units) : units_(units) {}

    void add(const ShapeRecord& sensor) { sensors_.emplace(sensor.entity, &sensor); }
    void remove(const ShapeRecord& sensor) { sensors_.erase(sensor.entity); }

    /// Appends how overlaps with dynamic bodies have changed, once the records hold the step's poses.
    void report(b2WorldId world, std::vector<ContactChange<Vec2>>& changes);

private:
    Units units_;
    std::map<Entity, const ShapeRecord*> sensors_;
    /// By ascending pair.
    std::vector<ContactChange<Vec2>> overlaps_;
};

} // namespace keel::physics::box2d
