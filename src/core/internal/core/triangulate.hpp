#pragma once

#include <keel/core/math.hpp>

#include <array>
#include <span>
#include <vector>

namespace keel {

/// Cuts a polygon, convex or not, into two fewer triangles than it has points, each wound as the polygon is.
/// If it crosses itself, they cover it only roughly.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Vec2> polygon);

} // namespace keel
