// A sphere against a sphere or a box, by formula. Bullet searches for the nearest points to a box, and
// forgets the impulse between two spheres at every step. Rays are spheres too.
#include "bullet_records.hpp"

namespace keel::physics::bullet {
namespace {

/// From the surface of `solid` to a point.
btPointCollector nearest_to_point(const btVector3& point, const btCollisionShape& solid,
                                  const btTransform& pose) {
    btPointCollector nearest;
    if (solid.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
        const btVector3 away = point - pose.getOrigin();
        const btScalar radius = static_cast<const btSphereShape&>(solid).getRadius();
        const btScalar length = away.length();
        const btVector3 normal = length > 0 ? away / length : btVector3(0, 1, 0);
        nearest.addContactPoint(normal, pose.getOrigin() + normal * radius, length - radius);
        return nearest;
    }
    const btVector3 local = pose.invXform(point);
    const btVector3 beyond =
        local.absolute() - static_cast<const btBoxShape&>(solid).getHalfExtentsWithMargin();
    const int axis = beyond.maxAxis();
    btVector3 normal(0, 0, 0);
    btScalar distance = beyond[axis];
    if (distance > 0) {
        normal.setMax(beyond);
        distance = normal.length();
        normal /= distance;
    } else {
        normal[axis] = 1;
    }
    for (int i = 0; i < 3; ++i) normal[i] = local[i] < 0 ? -normal[i] : normal[i];
    nearest.addContactPoint(pose.getBasis() * normal, pose(local - normal * distance), distance);
    return nearest;
}

class SphereContacts final : public PairAlgorithm {
public:
    using PairAlgorithm::PairAlgorithm;

    void processCollision(const btCollisionObjectWrapper* /*a*/, const btCollisionObjectWrapper* /*b*/,
                          const btDispatcherInfo& /*info*/, btManifoldResult* result) override {
        result->setPersistentManifold(manifold_);
        const btPointCollector found =
            *nearest_to_sphere(*a_.geometry.shape, a_.pose, *b_.geometry.shape, b_.pose);
        if (found.m_distance > range()) return manifold_->clearManifold();

        const btVector3 on_a = found.m_pointInWorld + found.m_normalOnBInWorld * found.m_distance;
        btManifoldPoint point(a_.body->getWorldTransform().invXform(on_a),
                              b_.body->getWorldTransform().invXform(found.m_pointInWorld),
                              found.m_normalOnBInWorld, found.m_distance);
        point.m_positionWorldOnA = on_a;
        point.m_positionWorldOnB = found.m_pointInWorld;
        // The one point keeps its impulse as it rolls.
        if (manifold_->getNumContacts() > 0)
            manifold_->replaceContactPoint(point, 0);
        else
            manifold_->addManifoldPoint(point);
    }
};

} // namespace

std::optional<btPointCollector> nearest_to_sphere(const btCollisionShape& a, const btTransform& pose_a,
                                                  const btCollisionShape& b, const btTransform& pose_b) {
    const bool is_swapped = a.getShapeType() != SPHERE_SHAPE_PROXYTYPE;
    const btCollisionShape& sphere = is_swapped ? b : a;
    const btCollisionShape& solid = is_swapped ? a : b;
    if (sphere.getShapeType() != SPHERE_SHAPE_PROXYTYPE ||
        (solid.getShapeType() != SPHERE_SHAPE_PROXYTYPE && solid.getShapeType() != BOX_SHAPE_PROXYTYPE))
        return std::nullopt;

    btPointCollector nearest =
        nearest_to_point((is_swapped ? pose_b : pose_a).getOrigin(), solid, is_swapped ? pose_a : pose_b);
    nearest.m_distance -= static_cast<const btSphereShape&>(sphere).getRadius();
    if (is_swapped) {
        nearest.m_pointInWorld += nearest.m_normalOnBInWorld * nearest.m_distance;
        nearest.m_normalOnBInWorld = -nearest.m_normalOnBInWorld;
    }
    return nearest;
}

btCollisionAlgorithm* make_sphere_contacts(btDispatcher& dispatcher, const ShapeRecord& a,
                                           const ShapeRecord& b) {
    return new (dispatcher.allocateCollisionAlgorithm(sizeof(SphereContacts)))
        SphereContacts(dispatcher, a, b);
}

} // namespace keel::physics::bullet
