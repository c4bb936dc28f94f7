// A capsule or a sphere against another, a box or a triangle, by formula. A character in a crowd asks for
// dozens of such distances in a tick, and Bullet's search takes many times as long over each.
//
// Each shape is a core with a radius around it. The nearest points of the cores give those of the shapes.
#include "bullet_records.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include <algorithm>

namespace keel::physics::bullet {
namespace {

/// Metres. Between cores that are nearer than this, rounding would decide the normal.
constexpr btScalar LEAST_CORE_GAP = 1e-9;

struct LineSegment {
    btVector3 start;
    btVector3 along;

    btVector3 at(btScalar share) const { return start + along * share; }
    btScalar share_nearest(const btVector3& point) const {
        const btScalar reach = along.dot(point - start);
        const btScalar span = along.length2();
        if (reach <= 0) return 0;
        return reach >= span ? 1 : reach / span;
    }
};

/// How a segment lies to a fixed core.
struct CoreGap {
    /// On the fixed core.
    btVector3 point;
    /// From there to the segment. Zero if they meet.
    btVector3 away;
};

bool is_round(const btConvexShape& shape) {
    return shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE || shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE;
}

/// Half the length of a round shape's core, which lies along y.
btScalar half_length_of(const btConvexShape& round) {
    if (round.getShapeType() == SPHERE_SHAPE_PROXYTYPE) return 0;
    return static_cast<const btCapsuleShape&>(round).getHalfHeight();
}

CoreGap gap_to_segment(const LineSegment& moving, const LineSegment& fixed) {
    const btVector3 across = moving.along.cross(fixed.along);
    const bool is_parallel = across.length2() <= 1e-24 * moving.along.length2() * fixed.along.length2();
    // Parallel ones are equally near all along their overlap, and touch at its middle.
    const btScalar share =
        is_parallel ? (moving.share_nearest(fixed.start) + moving.share_nearest(fixed.at(1))) / 2
                    : (fixed.start - moving.start).cross(fixed.along).dot(across) / across.length2();
    const btVector3 point = fixed.at(fixed.share_nearest(moving.at(std::clamp<btScalar>(share, 0, 1))));
    return {point, moving.at(moving.share_nearest(point)) - point};
}

/// The slope of the squared distance rises along the segment, and is straight between the places where that
/// crosses the planes of the faces. So this finds the two such places between which the slope is zero.
CoreGap gap_to_box(const LineSegment& moving, const btVector3& half) {
    const auto gap_at = [&](btScalar share) {
        btVector3 point = moving.at(share);
        point.setMax(-half);
        point.setMin(half);
        return CoreGap{point, moving.at(share) - point};
    };
    const auto slope_at = [&](btScalar share) { return gap_at(share).away.dot(moving.along); };
    if (slope_at(0.5) == 0) return gap_at(0.5);
    btScalar low = 0;
    btScalar high = 1;
    if (slope_at(low) >= 0) return gap_at(low);
    if (slope_at(high) <= 0) return gap_at(high);
    for (int axis = 0; axis < 3; ++axis) {
        if (moving.along[axis] == 0) continue;
        for (const btScalar plane : {-half[axis], half[axis]}) {
            const btScalar share = (plane - moving.start[axis]) / moving.along[axis];
            if (share > low && share < high) (slope_at(share) < 0 ? low : high) = share;
        }
    }
    return gap_at(low + (high - low) * slope_at(low) / (slope_at(low) - slope_at(high)));
}

/// Unless the segment's nearest point to the plane is over the triangle, an edge is nearest.
CoreGap gap_to_triangle(const LineSegment& moving, const btTriangleShape& triangle) {
    const auto& [a, b, c] = triangle.m_vertices1;
    const std::array<LineSegment, 3> edges{{{a, b - a}, {b, c - b}, {c, a - c}}};
    const btVector3 normal = edges[0].along.cross(edges[1].along);
    const btScalar rise = normal.dot(moving.along);
    const btVector3 lowest =
        moving.at(rise == 0 ? 0.5 : std::clamp<btScalar>(normal.dot(a - moving.start) / rise, 0, 1));
    const auto is_inside = [&](const LineSegment& edge) {
        return edge.along.cross(lowest - edge.start).dot(normal) > 0;
    };
    if (std::ranges::all_of(edges, is_inside)) {
        const btVector3 away = normal * (normal.dot(lowest - a) / normal.length2());
        return {lowest - away, away};
    }
    return std::ranges::min({gap_to_segment(moving, edges[0]), gap_to_segment(moving, edges[1]),
                             gap_to_segment(moving, edges[2])},
                            {}, [](const CoreGap& gap) { return gap.away.length2(); });
}

std::optional<CoreGap> gap_to(const LineSegment& moving, const btConvexShape& fixed) {
    if (is_round(fixed)) {
        const btVector3 half(0, half_length_of(fixed), 0);
        return gap_to_segment(moving, {-half, half * 2});
    }
    if (fixed.getShapeType() == BOX_SHAPE_PROXYTYPE)
        return gap_to_box(moving, static_cast<const btBoxShape&>(fixed).getHalfExtentsWithoutMargin());
    if (fixed.getShapeType() == TRIANGLE_SHAPE_PROXYTYPE)
        return gap_to_triangle(moving, static_cast<const btTriangleShape&>(fixed));
    return std::nullopt;
}

} // namespace

std::optional<Separation<Vec3>> separation_of_round(const btConvexShape& moving, const btTransform& pose,
                                                    const btConvexShape& fixed,
                                                    const btTransform& fixed_pose) {
    if (!is_round(moving)) return std::nullopt;
    const btVector3 half = pose.getBasis().getColumn(1) * fixed_pose.getBasis() * half_length_of(moving);
    const btVector3 centre = (pose.getOrigin() - fixed_pose.getOrigin()) * fixed_pose.getBasis();
    const std::optional<CoreGap> gap = gap_to({centre - half, half * 2}, fixed);
    const btScalar length = gap ? gap->away.length() : 0;
    if (length < LEAST_CORE_GAP) return std::nullopt;

    // To Bullet, the radius around any core is a margin.
    const btScalar radius = fixed.getMargin();
    const btVector3 normal = fixed_pose.getBasis() * gap->away / length;
    return Separation<Vec3>{length - moving.getMargin() - radius,
                            from_bullet(fixed_pose(gap->point) + normal * radius), from_bullet(normal)};
}

} // namespace keel::physics::bullet
