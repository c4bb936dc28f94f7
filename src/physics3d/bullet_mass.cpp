#include "bullet_records.hpp"

#include <algorithm>

namespace keel::physics::bullet {
namespace {

/// A body sleeps after half a second below both, where the second is also the most for the speed of its rim.
/// Bullet's own would stop a body drifting at 0.8 m/s.
constexpr btScalar SLEEPING_SPEED = 0.03;
constexpr btScalar SLEEPING_SPIN = 0.05;

} // namespace

void set_mass(BodyRecord& body, const RigidBody3D& settings) {
    const bool has_solid = !std::ranges::all_of(body.shapes, &ShapeRecord::is_sensor);
    const Geometry stand_in(Sphere{}, {});
    std::vector<const Geometry*> parts;
    for (const ShapeRecord* shape : body.shapes)
        if (!shape->is_sensor || !has_solid) parts.push_back(&shape->geometry);
    if (parts.empty()) parts.push_back(&stand_in);

    const auto volume_of = [](const Geometry* part) { return part->volume + SPECK * SPECK * SPECK; };
    btScalar volume = 0;
    btVector3 centre(0, 0, 0);
    for (const Geometry* part : parts) {
        volume += volume_of(part);
        centre += part->frame.getOrigin() * volume_of(part);
    }
    centre /= volume;

    btMatrix3x3 covariance(0, 0, 0, 0, 0, 0, 0, 0, 0);
    btScalar arm = 0;
    for (const Geometry* part : parts) {
        const btMatrix3x3& axes = part->frame.getBasis();
        const btVector3 offset = part->frame.getOrigin() - centre;
        covariance +=
            (axes * part->covariance * axes.transpose() + outer(offset, offset)) * (volume_of(part) / volume);
        btVector3 middle;
        btScalar radius = 0;
        part->shape->getBoundingSphere(middle, radius);
        arm = std::max(arm, part->frame(middle).distance(centre) + radius);
    }

    const btTransform pose = body.pose();
    body.centre.setOrigin(centre);
    covariance.diagonalize(body.centre.getBasis(), 1e-12, 50);
    btVector3 spread(covariance[0][0], covariance[1][1], covariance[2][2]);
    spread.setMax(btVector3(1, 1, 1) * (SPECK * SPECK / 4));
    const btVector3 inertia(spread.y() + spread.z(), spread.z() + spread.x(), spread.x() + spread.y());
    body.setMassProps(settings.mass, inertia * (settings.lock_rotation ? 0 : settings.mass));
    body.setCenterOfMassTransform(pose * body.centre);
    body.setSleepingThresholds(SLEEPING_SPEED, SLEEPING_SPIN / std::max<btScalar>(arm, 1));
    const btScalar most = inertia[inertia.maxAxis()];
    body.can_wobble = !settings.lock_rotation && most - inertia[inertia.minAxis()] > 1e-6 * most;
}

} // namespace keel::physics::bullet
