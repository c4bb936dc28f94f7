// The hull grows a point at a time: the faces that see the point make way for a cone from their rim to it.
#include "hull_edges.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace keel::tools {
namespace {

struct HullFace {
    /// Counter-clockwise from outside.
    std::array<const Vec3*, 3> corners;
    Vec3 normal = normalize_or_zero(cross(*corners[1] - *corners[0], *corners[2] - *corners[0]));

    float height_of(Vec3 point) const { return dot(normal, point - *corners[0]); }
};

/// The normal of the face on the left of each directed edge.
using HullSides = std::map<std::pair<const Vec3*, const Vec3*>, Vec3>;

HullSides sides_of(std::span<const HullFace> faces) {
    HullSides sides;
    for (const HullFace& face : faces)
        for (std::size_t i = 0; i < 3; ++i) sides[{face.corners[i], face.corners[(i + 1) % 3]}] = face.normal;
    return sides;
}

void grow_hull(std::vector<HullFace>& faces, const Vec3& point, float tolerance) {
    const auto seeing = std::ranges::partition(
        faces, [&](const HullFace& face) { return face.height_of(point) <= tolerance; });
    const HullSides sides = sides_of(seeing);
    faces.erase(seeing.begin(), seeing.end());
    for (const auto& [ends, normal] : sides)
        if (!sides.contains({ends.second, ends.first})) faces.push_back({{ends.first, ends.second, &point}});
}

} // namespace

Edges hull_edges(std::span<const Vec3> points) {
    if (points.empty()) return {};
    const auto farthest = [&](auto measure) { return &*std::ranges::max_element(points, {}, measure); };
    const Vec3* a = points.data();
    const Vec3* b = farthest([&](Vec3 point) { return distance(*a, point); });
    const Vec3* c = farthest([&](Vec3 point) { return length(cross(*b - *a, point - *a)); });
    std::vector<HullFace> faces{{{a, b, c}}, {{a, c, b}}};
    const auto height_of = [base = faces[0]](Vec3 point) { return std::abs(base.height_of(point)); };
    const Vec3* apex = farthest(height_of);
    const float tolerance = distance(*a, *b) * 1e-5F;
    if (!(height_of(*apex) > tolerance)) return {};

    grow_hull(faces, *apex, tolerance);
    for (const Vec3& point : points) grow_hull(faces, point, tolerance);

    Edges edges;
    const HullSides sides = sides_of(faces);
    for (const auto& [ends, normal] : sides) {
        const auto across = sides.find({ends.second, ends.first});
        if (ends.first < ends.second && across != sides.end() && distance(normal, across->second) > 1e-3F)
            edges.emplace_back(*ends.first, *ends.second);
    }
    return edges;
}

} // namespace keel::tools
