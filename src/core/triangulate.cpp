// Ear clipping: a corner that turns the polygon's way and holds no other point can be cut off.
#include "core/triangulate.hpp"

#include <algorithm>
#include <numeric>

namespace keel {
namespace {

/// Twice the area, positive when counter-clockwise.
double turn_of(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

} // namespace

std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Vec2> polygon) {
    double winding = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i)
        winding += turn_of(polygon[0], polygon[i - 1], polygon[i]);
    std::vector<std::size_t> left(polygon.size());
    std::iota(left.begin(), left.end(), 0);

    const auto is_ear = [&](Vec2 a, Vec2 b, Vec2 c) {
        return turn_of(a, b, c) * winding > 0 && std::ranges::none_of(left, [&](std::size_t index) {
                   const Vec2 p = polygon[index];
                   return p != a && p != b && p != c && turn_of(a, b, p) * winding >= 0 &&
                          turn_of(b, c, p) * winding >= 0 && turn_of(c, a, p) * winding >= 0;
               });
    };

    std::vector<std::array<std::size_t, 3>> triangles;
    // With no ear anywhere, what is left is flat or crossed, and is cut as a fan.
    bool has_ears = true;
    for (std::size_t at = 0, misses = 0; left.size() >= 3;) {
        const std::size_t count = left.size();
        const std::array corner{left[at % count], left[(at + 1) % count], left[(at + 2) % count]};
        has_ears = has_ears && misses < count;
        if (has_ears && !is_ear(polygon[corner[0]], polygon[corner[1]], polygon[corner[2]])) {
            at = (at + 1) % count;
            ++misses;
            continue;
        }
        triangles.push_back(corner);
        left.erase(left.begin() + static_cast<std::ptrdiff_t>((at + 1) % count));
        at %= left.size();
        misses = 0;
    }
    return triangles;
}

} // namespace keel
