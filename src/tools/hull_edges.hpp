#pragma once

#include <keel/core/math.hpp>

#include <span>
#include <vector>

namespace keel::tools {

using Edges = std::vector<std::pair<Vec3, Vec3>>;

/// Of the smallest convex solid that holds the points, without the diagonals of its flat sides. None if the
/// points lie in one plane.
Edges hull_edges(std::span<const Vec3> points);

} // namespace keel::tools
