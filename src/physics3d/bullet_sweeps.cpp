// A convex shape on its way past a collider. Most of the pieces that a sweep comes near it never touches, so
// the work on each stops as soon as a plane is found that keeps the two apart all the way.
#include "bullet_records.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include <algorithm>
#include <cmath>

namespace keel::physics::bullet {
namespace {

/// Whether a sweep that has `clearance` from a plane, and heads for it by `approach`, never touches it.
bool stays_clear(const Sweep& sweep, btScalar clearance, btScalar approach) {
    return clearance - std::max<btScalar>(approach, 0) > sweep.gap + Rules<Space3D>::TOLERANCE;
}

/// Whether a sweep keeps to one side of a triangle's plane, as one that walks along the ground mostly does.
bool clears_plane(const Sweep& sweep, const btTriangleShape& triangle, const btTransform& pose) {
    const auto& [a, b, c] = triangle.m_vertices1;
    btVector3 normal = pose.getBasis() * (b - a).cross(c - a);
    if (normal.fuzzyZero()) return false;
    normal.normalize();
    const btScalar height = normal.dot(sweep.start.getOrigin() - pose(a));
    const btVector3 down = height > 0 ? -normal : normal;
    const btVector3 local_down = down * sweep.start.getBasis();
    const btScalar depth = sweep.shape.localGetSupportingVertex(local_down).dot(local_down);
    return stays_clear(sweep, std::abs(height) - depth, down.dot(sweep.translation));
}

/// Of a shape without its margin.
btVector3 furthest_point(const btConvexShape& shape, const btTransform& pose, const btVector3& direction) {
    return pose(shape.localGetSupportingVertexWithoutMargin(direction * pose.getBasis()));
}

/// GJK, for shapes that are apart. Bullet's own first searches for an overlap, and cannot stop early. This
/// gives the first plane that the sweep stays clear of, or else the nearest points. Empty if it finds
/// neither.
std::optional<Separation<Vec3>> separation_by_search(const Sweep& sweep, const btTransform& pose,
                                                     const btConvexShape& fixed,
                                                     const btTransform& fixed_pose) {
    constexpr int MAX_STEPS = 64;
    // Metres, and a share of the distance. A normal is then true to about 1e-5.
    constexpr btScalar LEAST_GAP = 1e-6;
    constexpr btScalar PRECISION = 1e-10;
    const btScalar margins = sweep.shape.getMargin() + fixed.getMargin();
    btVoronoiSimplexSolver simplex;
    simplex.reset();
    btVector3 away = pose.getOrigin() - fixed_pose.getOrigin();
    for (int step = 0; step < MAX_STEPS; ++step) {
        const btScalar length = away.length();
        if (length < LEAST_GAP) break;
        const btVector3 normal = away / length;
        btVector3 on_moving = furthest_point(sweep.shape, pose, -normal);
        btVector3 on_fixed = furthest_point(fixed, fixed_pose, normal);
        const btScalar clearance = normal.dot(on_moving - on_fixed);
        const bool is_nearest = step > 0 && length - clearance <= PRECISION * length;
        if (is_nearest) simplex.compute_points(on_moving, on_fixed);
        if (is_nearest || stays_clear(sweep, clearance - margins, -normal.dot(sweep.translation))) {
            return Separation<Vec3>{clearance - margins, from_bullet(on_fixed + normal * fixed.getMargin()),
                                    from_bullet(normal)};
        }
        simplex.addVertex(on_moving - on_fixed, on_moving, on_fixed);
        if (!simplex.closest(away) || simplex.fullSimplex() || (step > 0 && away.length() >= length)) break;
    }
    return std::nullopt;
}

/// By the quickest means that has an answer.
Separation<Vec3> separation_at(const Sweep& sweep, double alpha, const btConvexShape& fixed,
                               const btTransform& fixed_pose) {
    const btTransform pose(sweep.start.getBasis(), sweep.start.getOrigin() + sweep.translation * alpha);
    if (const auto found = separation_of_round(sweep.shape, pose, fixed, fixed_pose)) return *found;
    if (const auto found = separation_by_search(sweep, pose, fixed, fixed_pose)) return *found;
    const btPointCollector nearest = nearest_points(sweep.shape, pose, fixed, fixed_pose);
    // Bullet has no answer for shapes that touch exactly.
    if (!nearest.m_hasResult) return {0, from_bullet(pose.getOrigin()), {}};
    return {nearest.m_distance, from_bullet(nearest.m_pointInWorld), from_bullet(nearest.m_normalOnBInWorld)};
}

} // namespace

void sweep_shape(const Sweep& sweep, const ShapeRecord& fixed,
                 const std::function<void(const Touch<Vec3>&, int triangle)>& found) {
    const auto meet = [&](const btConvexShape& piece, int triangle) {
        if (triangle >= 0 && clears_plane(sweep, static_cast<const btTriangleShape&>(piece), fixed.pose))
            return;
        auto touch =
            advance([&](double alpha) { return separation_at(sweep, alpha, piece, fixed.pose); },
                    from_bullet(sweep.translation), sweep.gap, Rules<Space3D>::TOLERANCE, sweep.reach);
        if (!touch) return;
        touch->collider = fixed.entity;
        found(*touch, triangle);
    };
    // By reference, or std::function would allocate for it.
    each_piece_near(sweep, fixed, std::cref(meet));
}

} // namespace keel::physics::bullet
