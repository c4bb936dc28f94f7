// What a Bullet world has beyond its static bodies and its shapes. The order of each list steers the solver.
#pragma once

#include "bullet_broad_phase.hpp"
#include "bullet_contacts.hpp"
#include "bullet_dynamics.hpp"
#include "physics/by_entity.hpp"

#include <vector>

namespace keel::physics::bullet {

/// The bodies that can move, and where their shapes are.
class SavedBodies {
public:
    /// Appends the bodies that it saves to `movable`.
    void save(const Dynamics& dynamics, std::vector<Entity>& movable);
    void restore(const ByEntity<BodyRecord>& records, Dynamics& dynamics, BroadPhase& broad_phase) const;
    std::size_t bytes() const;

private:
    struct Shape {
        btTransform pose;
        btDbvtVolume bounds;
        btDbvtVolume leaf;
    };

    std::vector<BodyState> bodies_;
    /// Body by body.
    std::vector<Shape> shapes_;
};

/// The pairs of shapes, and their contact points.
class SavedPairs {
public:
    void save(const PairCache& pairs, const NarrowPhase& narrow_phase, const ShapeSlots& slots);
    /// The bodies must have been restored.
    void restore(PairCache& pairs, NarrowPhase& narrow_phase, const ByEntity<ShapeRecord*>& shapes) const;
    std::size_t bytes() const;

private:
    struct Pair {
        Entity a{};
        Entity b{};
        bool is_touching = false;
    };
    struct Manifold {
        /// An index into `pairs_`.
        int pair = 0;
        int points = 0;
        btScalar range = 0;
    };

    std::vector<Pair> pairs_;
    std::vector<Manifold> manifolds_;
    /// Manifold by manifold.
    std::vector<btManifoldPoint> points_;
};

} // namespace keel::physics::bullet
