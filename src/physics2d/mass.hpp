#pragma once

#include "physics2d/convex.hpp"

#include <keel/physics2d/components.hpp>

namespace keel::physics {

/// Spreads a body's mass evenly over its solid pieces, or over its sensors if it has no others.
class MassSpread {
public:
    struct Result {
        Vec2 centre{};
        /// About the centre.
        float moment = 0;
    };

    void add(const ConvexPiece& piece, bool is_sensor) { (is_sensor ? sensing_ : solid_).add(piece); }
    Result result(const RigidBody2D& body) const;

private:
    /// At unit density. The moments are about the origin.
    struct Area {
        double size = 0;
        glm::dvec2 first_moment{};
        double second_moment = 0;

        void add(double area, glm::dvec2 centre, double squared_gyration);
        void add(const ConvexPiece& piece);
    };

    Area solid_;
    Area sensing_;
};

} // namespace keel::physics
