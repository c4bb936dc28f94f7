// Except between two boxes, Bullet finds one contact point a step for flat shapes, and forgets it when they
// slide. So hulls rock, and boxes trip over a mesh's triangles. This finds the whole patch, by clipping one
// shape's face to the other's.
#include "physics3d/bullet_records.hpp"

#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>
#include <BulletCollision/NarrowPhaseCollision/btPolyhedralContactClipping.h>

#include <algorithm>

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

FlatFace polyhedron_face(const btPolyhedralConvexShape& shape, const btVector3& toward) {
    const btConvexPolyhedron& solid = *shape.getConvexPolyhedron();
    FlatFace face;
    const btFace* best = nullptr;
    for (int i = 0; i < solid.m_faces.size(); ++i) {
        const btScalar* plane = solid.m_faces[i].m_plane;
        const btVector3 normal(plane[0], plane[1], plane[2]);
        if (!(normal.dot(toward) > face.normal.dot(toward))) continue;
        face.normal = normal;
        best = &solid.m_faces[i];
    }
    // A box's margin is inside its corners, and a hull's outside.
    const btVector3 margin =
        face.normal * (shape.getShapeType() == BOX_SHAPE_PROXYTYPE ? 0 : shape.getMargin());
    for (int i = 0; best && i < best->m_indices.size(); ++i)
        face.corners.push_back(solid.m_vertices[best->m_indices[i]] + margin);
    return face;
}

/// The face that looks most nearly along a direction.
FlatFace face_of(const ShapeRecord& record, int triangle, const btVector3& direction) {
    const btVector3 toward = direction * record.pose.getBasis();
    const btConvexShape* shape = record.geometry.convex();
    FlatFace face;
    if (!shape) {
        for (const btVector3& corner : record.geometry.triangle(triangle)) face.corners.push_back(corner);
        face.normal = (face.corners[1] - face.corners[0]).cross(face.corners[2] - face.corners[0]);
        if (face.normal.length2() > 0)
            face.normal *= std::copysign(1 / face.normal.length(), face.normal.dot(toward));
    } else if (shape->isPolyhedral()) {
        face = polyhedron_face(static_cast<const btPolyhedralConvexShape&>(*shape), toward);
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

/// Where the moving shape is nearest to one convex piece of the other.
struct Approach {
    const ShapeRecord* shape = nullptr;
    int triangle = -1;
    btVector3 point;
    btVector3 normal;
    btScalar distance = 0;

    btScalar reach(const btVector3& direction) const {
        return shape->geometry.reach(shape->pose, triangle, direction);
    }
};

class FaceContacts final : public PairAlgorithm {
public:
    using PairAlgorithm::PairAlgorithm;

    void processCollision(const btCollisionObjectWrapper* /*a*/, const btCollisionObjectWrapper* /*b*/,
                          const btDispatcherInfo& /*info*/, btManifoldResult* result) override {
        result->setPersistentManifold(manifold_);
        std::vector<Approach> approaches;
        each_piece_near({*a_.geometry.convex(), a_.pose, {0, 0, 0}, range()}, b_,
                        [&](const btConvexShape& piece, int triangle) {
                            const btPointCollector found =
                                nearest_points(*a_.geometry.convex(), a_.pose, piece, b_.pose);
                            if (!found.m_hasResult || found.m_distance > range()) return;
                            approaches.push_back({&b_, triangle, found.m_pointInWorld,
                                                  found.m_normalOnBInWorld, found.m_distance});
                        });
        // A manifold keeps four points, so seams must not crowd out the surface.
        for (const Approach& approach : approaches) {
            const auto covers = [&](const Approach& other) { return is_seam(approach, other, FLUSH); };
            if (std::ranges::none_of(approaches, covers)) add_patch(approach, *result);
        }
        result->refreshContactPoints();
    }

private:
    void add_patch(const Approach& approach, btManifoldResult& result) const {
        constexpr btScalar FACING = 0.999;
        result.setShapeIdentifiersB(0, approach.triangle);
        const FlatFace of_a = face_of(a_, -1, -approach.normal);
        const FlatFace of_b = face_of(b_, approach.triangle, approach.normal);
        const bool is_on_b = of_b.normal.dot(approach.normal) > FACING;
        bool has_patch = false;
        if (is_on_b || of_a.normal.dot(approach.normal) < -FACING) {
            const FlatFace& base = is_on_b ? of_b : of_a;
            btVertexArray patch = is_on_b ? of_a.corners : of_b.corners;
            clip(patch, base);
            for (int i = 0; i < patch.size(); ++i) {
                const btScalar gap = (patch[i] - base.corners[0]).dot(base.normal);
                has_patch = has_patch || gap < approach.distance + FLUSH;
                result.addContactPoint(is_on_b ? base.normal : -base.normal,
                                       is_on_b ? patch[i] - base.normal * gap : patch[i], gap);
            }
        }
        if (!has_patch) result.addContactPoint(approach.normal, approach.point, approach.distance);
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
    for (btCollisionShape* shape : {a.geometry.shape.get(), b.geometry.shape.get()}) {
        if (!shape->isPolyhedral()) continue;
        auto& polyhedron = static_cast<btPolyhedralConvexShape&>(*shape);
        if (!polyhedron.getConvexPolyhedron()) polyhedron.initializePolyhedralFeatures();
    }
    return new (dispatcher.allocateCollisionAlgorithm(sizeof(FaceContacts))) FaceContacts(dispatcher, a, b);
}

} // namespace keel::physics::bullet
