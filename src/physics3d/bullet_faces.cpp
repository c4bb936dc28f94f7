// Except between two boxes, Bullet finds one contact point a step for flat shapes, and forgets it when they
// slide. So hulls rock, and boxes trip over a mesh's triangles. This finds the whole patch, by clipping one
// shape's face to the other's.
#include "bullet_records.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPolyhedralContactClipping.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <span>
#include <vector>

namespace keel::physics::bullet {
namespace {

/// In world space.
struct FlatFace {
    btVertexArray corners;
    /// Zero for the line along a round side. A sphere has no corners either.
    btVector3 normal{0, 0, 0};
};

FlatFace cylinder_face(const btCylinderShape& cylinder, const btVector3& toward) {
    constexpr int RIM_POINTS = 8;
    const btVector3 half = cylinder.getHalfExtentsWithMargin();
    const btVector3 cap(0, std::copysign(half.y(), toward.y()), 0);
    const btVector3 rim = btVector3(toward.x(), 0, toward.z()).safeNormalize() * half.x();
    FlatFace face;
    if (std::abs(toward.y()) < SIMDSQRT12) {
        face.corners.push_back(rim + cap);
        face.corners.push_back(rim - cap);
        return face;
    }
    face.normal = cap.normalized();
    // Points that stay put on a level cap can carry their impulses from step to step.
    const btVector3 first = std::abs(toward.y()) > 0.9999 ? btVector3(half.x(), 0, 0) : rim;
    for (int i = 0; i < RIM_POINTS; ++i)
        face.corners.push_back(cap + first.rotate({0, 1, 0}, SIMD_2_PI * i / RIM_POINTS));
    return face;
}

FlatFace box_face(const btBoxShape& box, const btVector3& toward) {
    const int axis = toward.closestAxis();
    FlatFace face;
    face.normal[axis] = std::copysign(1.0, toward[axis]);
    for (const auto& [across, up] :
         {std::pair(1, 1), std::pair(-1, 1), std::pair(-1, -1), std::pair(1, -1)}) {
        btVector3 corner = face.normal;
        corner[(axis + 1) % 3] = across;
        corner[(axis + 2) % 3] = up;
        face.corners.push_back(corner * box.getHalfExtentsWithMargin());
    }
    return face;
}

FlatFace hull_face(const HullShape& shape, const btVector3& toward) {
    FlatFace face;
    const Hull::Face* best = nullptr;
    for (const Hull::Face& candidate : shape.hull().faces) {
        const btVector3 normal = shape.normal_of(candidate);
        if (!(normal.dot(toward) > face.normal.dot(toward))) continue;
        face.normal = normal;
        best = &candidate;
    }
    if (!best) return face;
    for (const btVector3& corner : best->corners)
        face.corners.push_back(shape.scaled(corner) + face.normal * shape.getMargin());
    return face;
}

/// The face that looks most nearly along a direction.
FlatFace face_of(const ShapeRecord& record, int triangle, const btVector3& direction) {
    const btVector3 toward = direction * record.pose.getBasis();
    const btConvexShape* shape = record.geometry.convex();
    FlatFace face;
    if (!shape) {
        const auto corners = record.geometry.triangle(triangle);
        for (const btVector3& corner : corners) face.corners.push_back(corner);
        face.normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        if (face.normal.length2() > 0)
            face.normal *= std::copysign(1 / face.normal.length(), face.normal.dot(toward));
    } else if (shape->getShapeType() == BOX_SHAPE_PROXYTYPE) {
        face = box_face(static_cast<const btBoxShape&>(*shape), toward);
    } else if (shape->getShapeType() == CUSTOM_CONVEX_SHAPE_TYPE) {
        face = hull_face(static_cast<const HullShape&>(*shape), toward);
    } else if (shape->getShapeType() == CYLINDER_SHAPE_PROXYTYPE) {
        face = cylinder_face(static_cast<const btCylinderShape&>(*shape), toward);
    } else if (shape->getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
        const auto& capsule = static_cast<const btCapsuleShape&>(*shape);
        for (const btScalar end : {-capsule.getHalfHeight(), capsule.getHalfHeight()})
            face.corners.push_back(btVector3(0, end, 0) + toward * capsule.getRadius());
    }
    for (int i = 0; i < face.corners.size(); ++i) face.corners[i] = record.pose(face.corners[i]);
    face.normal = record.pose.getBasis() * face.normal;
    return face;
}

/// Those of all its flat faces, in world space.
std::vector<btVector3> normals_of(const ShapeRecord& record, int triangle) {
    std::vector<btVector3> normals;
    const btMatrix3x3& axes = record.pose.getBasis();
    const auto add_both_ways = [&](const btVector3& normal) {
        normals.insert(normals.end(), {normal, -normal});
    };
    const btCollisionShape& shape = *record.geometry.shape;
    if (!shape.isConvex()) {
        const auto [a, b, c] = record.geometry.triangle(triangle);
        if (const btVector3 area = (b - a).cross(c - a); !area.fuzzyZero())
            add_both_ways(axes * area.normalized());
    } else if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
        for (int axis = 0; axis < 3; ++axis) add_both_ways(axes.getColumn(axis));
    } else if (shape.getShapeType() == CYLINDER_SHAPE_PROXYTYPE) {
        add_both_ways(axes.getColumn(1));
    } else if (shape.getShapeType() == CUSTOM_CONVEX_SHAPE_TYPE) {
        const auto& hull = static_cast<const HullShape&>(shape);
        for (const Hull::Face& face : hull.hull().faces) normals.push_back(axes * hull.normal_of(face));
    }
    return normals;
}

/// Leaves the part of `corners` that lies over the face.
void clip(btVertexArray& corners, const FlatFace& face) {
    const int count = face.corners.size();
    btVector3 middle(0, 0, 0);
    for (int i = 0; i < count; ++i) middle += face.corners[i] / count;
    btVertexArray kept;
    for (int i = 0; i < count; ++i) {
        btVector3 outward = (face.corners[(i + 1) % count] - face.corners[i]).cross(face.normal);
        if (outward.dot(middle - face.corners[i]) > 0) outward = -outward;
        kept.resize(0);
        btPolyhedralContactClipping::clipFace(corners, kept, outward, -outward.dot(face.corners[i]));
        corners = kept;
    }
}

/// Metres. Gaps that differ by less are the same.
constexpr btScalar HAIR = 1e-4;

struct PatchPoint {
    btVector3 normal{0, 1, 0};
    btVector3 on_b{0, 0, 0};
    btScalar gap = 0;
    int triangle = -1;
};

/// Where the moving shape is nearest to one convex piece of the other.
struct Approach {
    const ShapeRecord* shape = nullptr;
    int triangle = -1;
    btVector3 normal{0, 0, 0};
    btScalar distance = BT_LARGE_FLOAT;
    std::vector<PatchPoint> points{};

    btScalar reach(const btVector3& direction) const {
        return shape->geometry.reach(shape->pose, triangle, direction);
    }
};

bool is_same_direction(const btVector3& a, const btVector3& b) {
    return a.distance2(b) < 1e-12;
}

/// The deepest point, and three that span the most with it. Bullet would choose another four at every step,
/// and a body whose points lose their impulses never settles. So here the first of near equals always wins.
std::array<const PatchPoint*, 4> best_four(std::span<const PatchPoint> points) {
    const auto best_by = [&](auto score) {
        const btScalar highest = score(*std::ranges::max_element(points, {}, score));
        return &*std::ranges::find_if(
            points, [&](const PatchPoint& point) { return !(score(point) < highest - HAIR); });
    };
    const PatchPoint* deepest = best_by([](const PatchPoint& point) { return -point.gap; });
    const PatchPoint* opposite =
        best_by([&](const PatchPoint& point) { return point.on_b.distance(deepest->on_b); });
    const btVector3 side = deepest->normal.cross(opposite->on_b - deepest->on_b).safeNormalize();
    return {deepest, opposite, best_by([&](const PatchPoint& point) { return side.dot(point.on_b); }),
            best_by([&](const PatchPoint& point) { return -side.dot(point.on_b); })};
}

/// Adds at most four for each normal.
void add_points(std::vector<PatchPoint> points, btManifoldResult& result) {
    const auto add = [&](const PatchPoint& point) {
        result.setShapeIdentifiersB(0, point.triangle);
        result.addContactPoint(point.normal, point.on_b, point.gap);
    };
    for (auto first = points.begin(); first != points.end();) {
        const btVector3 normal = first->normal;
        const auto last = std::stable_partition(first + 1, points.end(), [&](const PatchPoint& point) {
            return is_same_direction(point.normal, normal);
        });
        if (last - first > 4) {
            for (const PatchPoint* point : best_four({first, last})) add(*point);
        } else {
            std::for_each(first, last, add);
        }
        first = last;
    }
}

class FaceContacts final : public PairAlgorithm {
public:
    using PairAlgorithm::PairAlgorithm;

    void processCollision(const btCollisionObjectWrapper* /*a*/, const btCollisionObjectWrapper* /*b*/,
                          const btDispatcherInfo& /*info*/, btManifoldResult* result) override {
        result->setPersistentManifold(manifold_);
        std::vector<Approach> approaches;
        each_piece_near({*a_.geometry.convex(), a_.pose, {0, 0, 0}, range()}, b_,
                        [&](const btConvexShape& piece, int triangle) {
                            std::optional<Approach> approach = resting_on(triangle);
                            if (!approach) approach = searched(piece, triangle);
                            if (approach->distance <= range()) approaches.push_back(std::move(*approach));
                        });
        // A manifold keeps four points, so seams must not crowd out the surface.
        std::vector<PatchPoint> points;
        for (const Approach& approach : approaches) {
            const auto covers = [&](const Approach& other) {
                return !is_same_direction(approach.normal, other.normal) && is_seam(approach, other, FLUSH);
            };
            if (std::ranges::any_of(approaches, covers)) continue;
            std::ranges::copy_if(approach.points, std::back_inserter(points),
                                 [&](const PatchPoint& point) { return point.gap <= range(); });
        }
        add_points(std::move(points), *result);
        result->refreshContactPoints();
    }

private:
    /// Between the shapes' shadows on a line. The line with the widest gap is the true normal.
    btScalar gap_along(const btVector3& normal, int triangle) const {
        return -a_.geometry.reach(a_.pose, -1, -normal) - b_.geometry.reach(b_.pose, triangle, normal);
    }

    /// It has no points unless one of the shapes has a face that looks that way, and the other is over it.
    Approach patch_along(const btVector3& normal, int triangle) const {
        constexpr btScalar FACING = 0.999;
        Approach patch{&b_, triangle};
        const FlatFace of_a = face_of(a_, -1, -normal);
        const FlatFace of_b = face_of(b_, triangle, normal);
        const bool is_on_b = of_b.normal.dot(normal) > FACING;
        if (!is_on_b && of_a.normal.dot(normal) >= -FACING) return patch;
        const FlatFace& base = is_on_b ? of_b : of_a;
        btVertexArray corners = is_on_b ? of_a.corners : of_b.corners;
        clip(corners, base);
        patch.normal = is_on_b ? base.normal : -base.normal;
        for (int i = 0; i < corners.size(); ++i) {
            const btScalar gap = (corners[i] - base.corners[0]).dot(base.normal);
            patch.distance = std::min(patch.distance, gap);
            patch.points.push_back(
                {patch.normal, is_on_b ? corners[i] - base.normal * gap : corners[i], gap, triangle});
        }
        return patch;
    }

    /// A search would have a sheet that dips through a mesh slip under the edge of the next triangle.
    bool is_sheet_lying_on(const Approach& patch) const {
        constexpr btScalar LEVEL = 0.87;
        return a_.geometry.is_sheet() && face_of(a_, -1, -patch.normal).normal.dot(patch.normal) < -LEVEL &&
               std::ranges::any_of(
                   patch.points, [&](const PatchPoint& point) { return point.gap > -range(); });
    }

    /// Most contacts are with the face of the last step, or with a triangle's own, and need no search.
    std::optional<Approach> resting_on(int triangle) const {
        if (a_.geometry.shape->getShapeType() == SPHERE_SHAPE_PROXYTYPE) return std::nullopt;
        btVector3 guess(0, 0, 0);
        if (triangle >= 0)
            guess = face_of(b_, triangle, a_.pose.getOrigin() - b_.pose(b_.geometry.triangle(triangle)[0]))
                        .normal;
        else if (manifold_->getNumContacts() > 0)
            guess = manifold_->getContactPoint(0).m_normalWorldOnB;
        if (guess.isZero()) return std::nullopt;
        Approach patch = patch_along(guess, triangle);
        if (patch.points.empty()) return std::nullopt;
        if (triangle >= 0 && is_sheet_lying_on(patch)) return patch;
        if (patch.distance < -FLUSH) return std::nullopt;
        if (patch.distance > gap_along(patch.normal, triangle) + HAIR) return std::nullopt;
        return patch;
    }

    /// Bullet's search goes astray between shapes that just touch, the more so if one is large. So its answer
    /// must agree with the gap along its normal, or else the best face is taken.
    Approach searched(const btConvexShape& piece, int triangle) const {
        const btPointCollector found = nearest_points(*a_.geometry.convex(), a_.pose, piece, b_.pose);
        PatchPoint nearest{{0, 1, 0}, a_.pose.getOrigin(), -BT_LARGE_FLOAT, triangle};
        if (found.m_hasResult) {
            nearest = {found.m_normalOnBInWorld, found.m_pointInWorld,
                       gap_along(found.m_normalOnBInWorld, triangle), triangle};
        }
        if (nearest.gap > range()) return {};
        if (!found.m_hasResult || std::abs(nearest.gap - found.m_distance) > HAIR || nearest.gap < -FLUSH)
            try_faces(nearest, triangle);
        if (nearest.gap > range() || nearest.gap == -BT_LARGE_FLOAT) return {};

        Approach approach = patch_along(nearest.normal, triangle);
        if (approach.distance >= nearest.gap + FLUSH) approach.points.push_back(nearest);
        approach.normal = nearest.normal;
        approach.distance = nearest.gap;
        return approach;
    }

    void try_faces(PatchPoint& nearest, int triangle) const {
        std::vector<btVector3> normals = normals_of(b_, triangle);
        for (const btVector3& normal : normals_of(a_, -1)) normals.push_back(-normal);
        for (const btVector3& normal : normals) {
            const btScalar gap = gap_along(normal, triangle);
            if (gap > nearest.gap) nearest = {normal, nearest.on_b, gap, triangle};
        }
    }
};

} // namespace

btCollisionAlgorithm* make_face_contacts(btDispatcher& dispatcher, const ShapeRecord& a,
                                         const ShapeRecord& b) {
    const auto is_box = [](const ShapeRecord& shape) {
        return shape.geometry.shape->getShapeType() == BOX_SHAPE_PROXYTYPE;
    };
    const bool is_round = a.geometry.is_round || b.geometry.is_round;
    if (a.is_sensor || b.is_sensor || (is_box(a) && is_box(b)) || (is_round && b.geometry.convex()))
        return nullptr;
    return new (dispatcher.allocateCollisionAlgorithm(sizeof(FaceContacts))) FaceContacts(dispatcher, a, b);
}

} // namespace keel::physics::bullet
