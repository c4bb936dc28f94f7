// The exact geometry of 2D shapes. Queries use it rather than a solver's shapes, which are padded to suit
// their contacts.
#pragma once

#include "physics/contact_maths.hpp"

#include <keel/physics2d/shapes.hpp>
#include <keel/transform/transform.hpp>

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

/// Where a probe's piece, given in world space, first meets a piece of a body.
std::optional<Touch<Vec2>> sweep_piece(const ConvexPiece& moving, Vec2 translation, const ConvexPiece& fixed,
                                       const Transform2D& body, double gap, double tolerance, double reach);

} // namespace keel::physics
