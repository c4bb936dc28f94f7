// Bullet gives a body one shape, one surface and one filter. Here a body has none, and each collider has its
// own place in the broad phase, so that the parts of a compound body can differ in all three.
#pragma once

#include "backend.hpp"
#include "bullet_shape_cache.hpp"
#include "physics/contact_maths.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <btBulletDynamicsCommon.h>

#include <array>
#include <functional>
#include <map>
#include <set>

namespace keel::physics::bullet {

/// Metres. Shapes that are level to within this make one surface.
inline constexpr btScalar FLUSH = 0.002;
/// Metres: the size that a scale of zero leaves.
inline constexpr btScalar SPECK = 1e-4;

inline btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline btQuaternion to_bullet(Quat q) {
    return btQuaternion(q.x, q.y, q.z, q.w).normalized();
}
/// Leaves out the scale.
inline btTransform to_bullet(const Transform3D& pose) {
    return btTransform(to_bullet(pose.rotation), to_bullet(pose.position));
}
inline Vec3 from_bullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

struct ShapeRecord;

/// The part of a body's record that a snapshot copies. Bullet's frame for a body is at its centre of mass,
/// along its principal axes.
struct BodyState : btRigidBody {
    explicit BodyState(Entity owner) : btRigidBody(0, nullptr, nullptr), entity(owner) {}

    Entity entity;
    /// Bullet's frame, in the entity's.
    btTransform centre = btTransform::getIdentity();
    btScalar gravity_scale = 1;
    bool is_continuous = false;
    /// It is in the list of bodies that may be awake.
    bool is_listed = false;
    /// It is free to turn, and its inertia differs between its axes.
    bool can_wobble = false;
    /// It has a solid contact in this substep.
    bool is_touched = false;
    /// How far through this substep it first strikes something head on.
    float first_strike = 1;

    bool is_dynamic() const { return !isStaticOrKinematicObject(); }
    btTransform pose() const { return getWorldTransform() * centre.inverse(); }
};

struct BodyRecord : BodyState {
    using BodyState::BodyState;

    /// By ascending entity, once it is configured.
    std::vector<ShapeRecord*> shapes;
    std::set<Entity> joints;
    /// The bodies that joints keep it from colliding with, and how many do. Only looked up, never walked.
    std::map<const BodyRecord*, int> kept_apart;
    /// How many joints hold it to one axis of something that does not give way.
    int bearings = 0;
};

/// A shape as Bullet has it, at its final size.
struct Geometry {
    /// With no cache it is good only for sweeping, and cannot be a mesh.
    Geometry(const Shape3D& source, const Transform3D& placement, bool is_dynamic = false,
             ShapeCache* cache = nullptr);

    /// Null for a mesh.
    const btConvexShape* convex() const;
    /// Of a dynamic body: so thin that an ordinary overlap takes it right through a surface.
    bool is_sheet() const { return thickness < FLUSH && !is_round; }
    std::array<btVector3, 3> triangle(int index) const;
    /// How far the convex shape, or one triangle of the mesh, extends along a world-space direction.
    btScalar reach(const btTransform& pose, int piece, const btVector3& direction) const;

    /// What a mesh's shape points into.
    std::shared_ptr<const MeshTree> mesh;
    std::unique_ptr<btCollisionShape> shape;
    /// At its centre of mass, in the frame that the placement was given in.
    btTransform frame;
    btScalar volume = 0;
    /// The mean of p pᵀ over its mass, in its own frame.
    btMatrix3x3 covariance{0, 0, 0, 0, 0, 0, 0, 0, 0};
    /// Half its size along its thinnest axis. Only a dynamic body's is needed.
    btScalar thickness = 0;
    /// It has no flat face.
    bool is_round = false;
};

struct ShapeRecord {
    Entity entity{};
    BodyRecord* body = nullptr;
    btScalar friction = 0;
    btScalar elasticity = 0;
    std::uint32_t category_bits = 0;
    std::uint32_t mask_bits = 0;
    bool is_sensor = false;
    bool is_removed = false;
    Geometry geometry;
    /// In the world.
    btTransform pose = btTransform::getIdentity();
    btDbvtProxy* proxy = nullptr;
    std::size_t index_in_body = 0;
};

/// The shapes of the broad phase. A proxy's object must be the body, so its filter group is an index here.
struct ShapeSlots {
    std::vector<std::unique_ptr<ShapeRecord>> records;
    std::vector<int> unused;

    ShapeRecord& operator[](const btBroadphaseProxy* proxy) const {
        return *records[static_cast<std::size_t>(proxy->m_collisionFilterGroup)];
    }
};

struct Sweep {
    const btConvexShape& shape;
    btTransform start;
    btVector3 translation;
    double gap = 0;
    double reach = 1;
};

btPointCollector nearest_points(const btConvexShape& a, const btTransform& pose_a, const btConvexShape& b,
                                const btTransform& pose_b);

/// The same by formula, if one is a sphere and the other a sphere or a box.
std::optional<btPointCollector> nearest_to_sphere(const btCollisionShape& a, const btTransform& pose_a,
                                                  const btCollisionShape& b, const btTransform& pose_b);

/// By formula, if `moving` is a capsule or a sphere, and `fixed` is one too, a box or a triangle. Empty for
/// other shapes, and where the middle of `moving` reaches that of `fixed`.
std::optional<Separation<Vec3>> separation_of_round(const btConvexShape& moving, const btTransform& pose,
                                                    const btConvexShape& fixed,
                                                    const btTransform& fixed_pose);

/// Visits a convex shape itself, with -1, or each of a mesh's triangles that the sweep may touch.
void each_piece_near(const Sweep& sweep, const ShapeRecord& fixed,
                     const std::function<void(const btConvexShape&, int triangle)>& visit);

/// Gives `found` the first touch with each convex piece of `fixed`, and that piece's triangle, or -1.
void sweep_shape(const Sweep& sweep, const ShapeRecord& fixed,
                 const std::function<void(const Touch<Vec3>&, int triangle)>& found);

/// The base of our own contact algorithms. The pair cache destroys one, and gives the dispatcher its memory.
class PairAlgorithm : public btCollisionAlgorithm {
public:
    PairAlgorithm(btDispatcher& dispatcher, const ShapeRecord& a, const ShapeRecord& b)
        : btCollisionAlgorithm({&dispatcher, 0}),
          a_(a),
          b_(b),
          manifold_(dispatcher.getNewManifold(a.body, b.body)) {}
    ~PairAlgorithm() override { m_dispatcher->releaseManifold(manifold_); }

    btScalar calculateTimeOfImpact(btCollisionObject* /*a*/, btCollisionObject* /*b*/,
                                   const btDispatcherInfo& /*info*/, btManifoldResult* /*result*/) override {
        return 1;
    }
    void getAllContactManifolds(btManifoldArray& manifolds) override { manifolds.push_back(manifold_); }

protected:
    btScalar range() const { return manifold_->getContactBreakingThreshold(); }

    const ShapeRecord& a_;
    const ShapeRecord& b_;
    btPersistentManifold* manifold_;
};

/// For two shapes that `nearest_to_sphere` knows.
btCollisionAlgorithm* make_sphere_contacts(btDispatcher& dispatcher, const ShapeRecord& a,
                                           const ShapeRecord& b);

/// Null where Bullet's own algorithm for the two shapes is good. `a` is convex.
btCollisionAlgorithm* make_face_contacts(btDispatcher& dispatcher, const ShapeRecord& a,
                                         const ShapeRecord& b);

/// Sets a dynamic body's mass, inertia and centre from its solid shapes, or its sensors if it has no others.
void set_mass(BodyRecord& body, const RigidBody3D& settings);

std::unique_ptr<btTypedConstraint> make_joint(const Link<Space3D>& link, BodyRecord& body, BodyRecord& other);

} // namespace keel::physics::bullet
