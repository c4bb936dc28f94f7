// The exact geometry of 2D shapes. Queries use it rather than a solver's shapes, which are padded to suit
// their contacts.
#pragma once

#include "physics/contact_maths.hpp"

#include <keel/physics2d/physics2d.hpp>

#include <span>
#include <vector>

namespace keel::physics {

/// All that is within `radius` of a point, a segment, or a convex polygon that runs counter-clockwise.
struct ConvexPiece {
    std::vector<Vec2> points;
    float radius = 0;
};

/// Whether the points make a convex polygon that has an area. Repeated and collinear points do no harm.
bool is_convex_polygon(std::span<const Vec2> points);

/// One piece, or one for each link of a chain. Whatever a scale of zero flattens keeps a speck of size.
std::vector<ConvexPiece> pieces_of(const Shape2D& shape, const Transform2D& placement);

/// A piece of a body, in the world.
struct PlacedPiece {
    const ConvexPiece& piece;
    Vec2 position{};
    Vec2 x_axis{1, 0};

    /// How far it extends along a direction.
    double reach(Vec2 direction) const;
};

Separation<Vec2> separation_between(const PlacedPiece& moving, const PlacedPiece& fixed);

/// Whether the side of a piece that faces `up` passes within about `range` of a point. The next tile of a row
/// does, and the one stacked above does not.
bool has_top_at(const PlacedPiece& piece, Vec2 up, Vec2 point, float range);

/// A probe on its way. A back end shows it the pieces that are near, and it keeps the touches.
class PieceSweep {
public:
    explicit PieceSweep(const Probe<Space2D>& probe);

    bool is_ray() const { return moving_.points.size() == 1 && moving_.radius == 0 && probe_.gap == 0; }
    /// Of all that it may touch between two fractions of its way.
    Rect bounds(float from, float to) const;
    /// The fraction of its way beyond which nothing matters any more.
    float reach() const { return reach_; }

    void meet(Entity collider, const PlacedPiece& fixed) {
        if (probe_.sees(collider)) meet_seen(collider, fixed);
    }
    /// For a collider that the probe is known to see.
    void meet_seen(Entity collider, const PlacedPiece& fixed);
    std::vector<Touch<Vec2>> touches() && { return std::move(touches_); }

private:
    const Probe<Space2D>& probe_;
    ConvexPiece moving_;
    float reach_ = 1;
    std::vector<Touch<Vec2>> touches_;
};

} // namespace keel::physics
