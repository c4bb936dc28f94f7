#pragma once

#include "hull_edges.hpp"
#include "pen.hpp"

#include <keel/physics2d/shapes.hpp>
#include <keel/physics3d/shapes.hpp>

#include <map>

namespace keel::tools {

/// Draws colliders' shapes around a pen's origin. It applies their scale as the solvers do, so what is round
/// stays round.
class Outliner {
public:
    static void draw(const Pen& pen, const Shape2D& shape, Vec2 scale);
    void draw(const Pen& pen, const Shape3D& shape, Vec3 scale);
    /// Forgets the hulls that were not drawn since the last call.
    void end_frame();

private:
    struct KnownHull {
        /// Keeps the key's address from being reused.
        SharedList<Vec3> points{};
        Edges edges{};
        bool was_drawn = false;
    };

    void draw_hull(const Pen& pen, const ConvexHull& hull, Vec3 scale);

    std::map<const Vec3*, KnownHull> hulls_;
};

} // namespace keel::tools
