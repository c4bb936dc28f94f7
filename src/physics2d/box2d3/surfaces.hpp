#pragma once

#include "box2d3/records.hpp"

namespace keel::physics::box2d {

/// The solid parts of static and kinematic bodies, for telling a seam between two from a real edge. It has a
/// tree of its own, because Box2D answers no queries during a step.
class Surfaces {
public:
    explicit Surfaces(Units units) : units_(units) {}
    Surfaces(const Surfaces&) = delete;
    Surfaces& operator=(const Surfaces&) = delete;
    ~Surfaces() { b2DynamicTree_Destroy(&tree_); }

    void add(ShapeRecord& shape);
    void remove(const ShapeRecord& shape);
    void follow(const BodyRecord& moved);

    /// One side of a contact.
    struct Side {
        const Part& part;
        /// Where its body is, which in a sweep is not where the step began.
        b2Vec2 origin{};
    };

    /// `normal` is out of `fixed`. Any number may run at once.
    bool is_on_seam(const Part& fixed, const Side& moving, const b2Manifold& manifold, b2Vec2 normal) const;

private:
    Units units_;
    b2DynamicTree tree_ = b2DynamicTree_Create();
};

/// False where a one-way collider is met from below, or from the side. `normal` is out of the part.
bool is_solid_side(const Part& part, b2Vec2 normal);

} // namespace keel::physics::box2d
