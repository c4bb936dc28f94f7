#include "bullet_hull.hpp"

#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace keel::physics::bullet {
namespace {

// As shares of the hull's extent along each axis, so that they hold at any scale.
constexpr btScalar COPLANAR = 2e-4;
constexpr btScalar COLLINEAR = 1e-5;

using Points = std::vector<btVector3>;

/// Along a polygon's normal, and twice its area long.
btVector3 area_of(const Points& corners) {
    btVector3 sum(0, 0, 0);
    for (std::size_t i = 2; i < corners.size(); ++i)
        sum += (corners[i - 1] - corners[0]).cross(corners[i] - corners[0]);
    return sum;
}

/// A face as Bullet finds it, but with the exact points for corners.
struct HullFacet {
    Points corners{};
    std::vector<std::size_t> neighbours{};
    btVector3 area{0, 0, 0};
};

/// Leaves only the points that are vertices.
std::vector<HullFacet> facets_of(Points& points) {
    btConvexHullComputer found;
    found.compute(points.front().m_floats, int{sizeof(btVector3)}, static_cast<int>(points.size()), 0, 0);
    Points vertices;
    for (int i = 0; i < found.vertices.size(); ++i)
        vertices.push_back(points[static_cast<std::size_t>(found.original_vertex_index[i])]);
    points = std::move(vertices);

    using Edge = btConvexHullComputer::Edge;
    const auto each_edge = [&](std::size_t facet, auto visit) {
        const Edge* const first = &found.edges[found.faces[static_cast<int>(facet)]];
        const Edge* edge = first;
        do visit(*edge);
        while ((edge = edge->getNextEdgeOfFace()) != first);
    };
    const auto number_of = [&](const Edge* edge) { return static_cast<std::size_t>(edge - &found.edges[0]); };
    std::vector<HullFacet> facets(static_cast<std::size_t>(found.faces.size()));
    std::vector<std::size_t> facet_of_edge(static_cast<std::size_t>(found.edges.size()));
    for (std::size_t i = 0; i < facets.size(); ++i)
        each_edge(i, [&](const Edge& edge) { facet_of_edge[number_of(&edge)] = i; });
    for (std::size_t i = 0; i < facets.size(); ++i) {
        each_edge(i, [&](const Edge& edge) {
            facets[i].corners.push_back(points[static_cast<std::size_t>(edge.getSourceVertex())]);
            facets[i].neighbours.push_back(facet_of_edge[number_of(edge.getReverseEdge())]);
        });
        facets[i].area = area_of(facets[i].corners);
    }
    return facets;
}

/// The corners of the convex polygon around points in a plane, counter-clockwise about its normal.
Points outline_in_plane(Points points, const btVector3& normal) {
    btVector3 across;
    btVector3 up;
    btPlaneSpace1(normal, across, up);
    std::ranges::stable_sort(points, {},
                             [&](const btVector3& p) { return std::pair(p.dot(across), p.dot(up)); });
    points.erase(std::ranges::unique(points).begin(), points.end());
    const auto bend = [&](const btVector3& a, const btVector3& b, const btVector3& c) {
        return (b - a).cross(c - a).dot(normal);
    };
    // Andrew's monotone chain: one side going out, and the other coming back.
    Points ring;
    for (int side = 0; side < 2; ++side) {
        const std::size_t base = ring.size();
        for (const btVector3& point : points) {
            while (ring.size() > base + 1 && bend(ring[ring.size() - 2], ring.back(), point) <= 0)
                ring.pop_back();
            ring.push_back(point);
        }
        ring.pop_back();
        std::ranges::reverse(points);
    }
    if (ring.size() < 3) return {};

    // The point furthest from another is a true corner.
    const btVector3 any = ring.front();
    std::ranges::rotate(ring,
                        std::ranges::max_element(ring, {}, [&](const auto& p) { return p.distance2(any); }));
    Points corners{ring.front()};
    for (std::size_t i = 1; i < ring.size(); ++i) {
        const btVector3& next = ring[(i + 1) % ring.size()];
        if (bend(corners.back(), ring[i], next) > COLLINEAR * next.distance(corners.back()))
            corners.push_back(ring[i]);
    }
    return corners;
}

/// Joins the facets that lie in one plane. Large ones go first, since their planes are the truest.
std::vector<Points> merged(const std::vector<HullFacet>& facets) {
    std::vector<std::size_t> seeds(facets.size());
    std::iota(seeds.begin(), seeds.end(), std::size_t{0});
    std::ranges::stable_sort(seeds, {}, [&](std::size_t i) { return -facets[i].area.length2(); });
    std::vector<bool> is_taken(facets.size());
    std::vector<Points> faces;
    for (const std::size_t seed : seeds) {
        if (is_taken[seed] || facets[seed].area.fuzzyZero()) continue;
        const btVector3 normal = facets[seed].area.normalized();
        const auto is_level = [&](const btVector3& corner) {
            return std::abs(normal.dot(corner - facets[seed].corners.front())) < COPLANAR;
        };
        Points points;
        is_taken[seed] = true;
        for (std::vector<std::size_t> open{seed}; !open.empty();) {
            const HullFacet& facet = facets[open.back()];
            open.pop_back();
            points.insert(points.end(), facet.corners.begin(), facet.corners.end());
            for (const std::size_t next : facet.neighbours) {
                // The far side of a flat hull is level too.
                const bool is_behind = facets[next].area.dot(normal) < -COPLANAR;
                if (is_taken[next] || is_behind || !std::ranges::all_of(facets[next].corners, is_level))
                    continue;
                is_taken[next] = true;
                open.push_back(next);
            }
        }
        if (Points corners = outline_in_plane(std::move(points), normal); corners.size() > 2)
            faces.push_back(std::move(corners));
    }
    return faces;
}

/// Sums over segments, triangles or tetrahedra.
struct Moments {
    btScalar size = 0;
    btVector3 first{0, 0, 0};
    btMatrix3x3 second{0, 0, 0, 0, 0, 0, 0, 0, 0};

    void add(btScalar measure, std::initializer_list<btVector3> corners) {
        const auto count = static_cast<btScalar>(corners.size());
        const btScalar share = measure / (count * (count + 1));
        btVector3 sum(0, 0, 0);
        for (const btVector3& corner : corners) {
            sum += corner;
            second += outer(corner, corner * share);
        }
        size += measure;
        first += sum * (measure / count);
        second += outer(sum, sum * share);
    }
};

/// A flat hull has its mass in its faces, and a straight one along its length.
void weigh(Hull& hull, const std::vector<HullFacet>& facets, const btVector3& extent) {
    Moments solid;
    Moments sheet;
    for (const HullFacet& facet : facets) {
        for (std::size_t i = 2; i < facet.corners.size(); ++i) {
            const btVector3 a = facet.corners[0] * extent;
            const btVector3 b = facet.corners[i - 1] * extent;
            const btVector3 c = facet.corners[i] * extent;
            solid.add(a.triple(b, c) / 6, {{0, 0, 0}, a, b, c});
            sheet.add((b - a).cross(c - a).length() / 2, {a, b, c});
        }
    }
    const auto [start, end] =
        std::ranges::minmax(hull.vertices, {}, [&](const btVector3& p) { return p[extent.maxAxis()]; });
    Moments line;
    line.add(1, {start, end});

    const btScalar span = start.distance(end);
    const bool has_area = sheet.size > COLLINEAR * COLLINEAR * span * span;
    const bool has_volume = has_area && solid.size > 1e-6 * extent.x() * extent.y() * extent.z();
    const Moments& mass = has_volume ? solid : has_area ? sheet : line;
    hull.volume = has_volume ? solid.size : 0;
    hull.centre = mass.first / mass.size;
    hull.covariance = mass.second * (1 / mass.size) - outer(hull.centre, hull.centre);
}

} // namespace

Hull Hull::outline_of(std::span<const Vec3> points) {
    Hull hull;
    for (const Vec3 point : points) hull.vertices.emplace_back(point.x, point.y, point.z);
    btVector3 least = hull.vertices.front();
    btVector3 most = least;
    for (const btVector3& vertex : hull.vertices) {
        least.setMin(vertex);
        most.setMax(vertex);
    }
    hull.centre = (least + most) / 2;
    hull.high = (most - least) / 2;
    hull.low = -hull.high;
    for (btVector3& vertex : hull.vertices) vertex -= hull.centre;
    return hull;
}

Hull Hull::solid_of(std::span<const Vec3> points) {
    Hull hull = outline_of(points);
    const btVector3 middle = hull.centre;
    btVector3 extent = hull.high - hull.low;
    extent.setMax(btVector3(1, 1, 1) * std::max<btScalar>(1e-9 * extent.length(), 1e-30));

    // The facets are found in a unit box.
    std::ranges::stable_sort(hull.vertices, {},
                             [](const btVector3& p) { return std::tuple(p.x(), p.y(), p.z()); });
    hull.vertices.erase(std::ranges::unique(hull.vertices).begin(), hull.vertices.end());
    for (btVector3& vertex : hull.vertices) vertex = vertex / extent;
    const std::vector<HullFacet> facets = facets_of(hull.vertices);
    for (btVector3& vertex : hull.vertices) vertex *= extent;
    weigh(hull, facets, extent);

    for (Points& corners : merged(facets)) {
        for (btVector3& corner : corners) corner = corner * extent - hull.centre;
        hull.faces.push_back({area_of(corners).normalized(), std::move(corners)});
    }
    for (btVector3& vertex : hull.vertices) vertex -= hull.centre;
    hull.low -= hull.centre;
    hull.high -= hull.centre;
    hull.centre += middle;
    return hull;
}

HullShape::HullShape(std::shared_ptr<const Hull> hull, const btVector3& scale) : hull_(std::move(hull)) {
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    m_localScaling = scale;
    m_collisionMargin = 0;
}

btScalar HullShape::inner_radius() const {
    btScalar nearest = hull_->faces.empty() ? 0 : BT_LARGE_FLOAT;
    for (const Hull::Face& face : hull_->faces)
        nearest = std::min(nearest, std::abs(normal_of(face).dot(scaled(face.corners.front()))));
    return nearest;
}

btVector3 HullShape::localGetSupportingVertexWithoutMargin(const btVector3& direction) const {
    const Points& vertices = hull_->vertices;
    btScalar reach = 0;
    const long furthest =
        scaled(direction).maxDot(vertices.data(), static_cast<long>(vertices.size()), reach);
    // Bullet finds none for a direction that is not a number.
    return scaled(vertices[static_cast<std::size_t>(std::max(furthest, 0L))]);
}

void HullShape::batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions,
                                                                  btVector3* vertices, int count) const {
    for (int i = 0; i < count; ++i) vertices[i] = localGetSupportingVertexWithoutMargin(directions[i]);
}

void HullShape::getAabb(const btTransform& pose, btVector3& low, btVector3& high) const {
    const btTransform middle(pose.getBasis(), pose(scaled(hull_->low + hull_->high) / 2));
    btTransformAabb(scaled(hull_->high - hull_->low).absolute() / 2, getMargin(), middle, low, high);
}

} // namespace keel::physics::bullet
