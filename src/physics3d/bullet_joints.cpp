#include "bullet_records.hpp"

#include <algorithm>

namespace keel::physics::bullet {
namespace {

/// A rod, a rope or a spring between two anchors, none of which Bullet has.
class Tether final : public btTypedConstraint {
public:
    Tether(const Link<Space3D>& link, BodyRecord& body, BodyRecord& other)
        : btTypedConstraint(CONTACT_CONSTRAINT_TYPE, body, other),
          kind_(link.kind),
          anchor_(body.centre.invXform(to_bullet(link.anchor))),
          other_anchor_(other.centre.invXform(to_bullet(link.other_anchor))) {}

    void getInfo1(btConstraintInfo1* info) override { *info = {1, 5}; }
    void setParam(int /*which*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*which*/, int /*axis*/) const override { return 0; }

    void getInfo2(btConstraintInfo2* row) override {
        const btVector3 arm = m_rbA.getWorldTransform().getBasis() * anchor_;
        const btVector3 other_arm = m_rbB.getWorldTransform().getBasis() * other_anchor_;
        btVector3 along = m_rbA.getCenterOfMassPosition() + arm - m_rbB.getCenterOfMassPosition() - other_arm;
        const btScalar distance = along.length();
        along.safeNormalize();
        for (int i = 0; i < 3; ++i) {
            row->m_J1linearAxis[i] = along[i];
            row->m_J1angularAxis[i] = arm.cross(along)[i];
            row->m_J2linearAxis[i] = -along[i];
            row->m_J2angularAxis[i] = -other_arm.cross(along)[i];
        }

        if (const auto* rod = std::get_if<DistanceJoint>(&kind_)) {
            const btScalar slack = *rod->length - distance;
            *row->m_constraintError = slack * row->fps * (rod->rope && slack > 0 ? 1 : row->erp);
            if (rod->rope) *row->m_upperLimit = 0;
            return;
        }
        // Both rates are held to what one step can follow.
        const SpringJoint& spring = std::get<SpringJoint>(kind_);
        const btScalar rate = std::min<btScalar>(SIMD_2_PI * spring.frequency, row->fps / 2);
        const btScalar damping = std::min<btScalar>(2 * spring.damping_ratio * rate, row->fps / 4);
        const btScalar speed =
            along.dot(m_rbA.getVelocityInLocalPoint(arm) - m_rbB.getVelocityInLocalPoint(other_arm));
        const btScalar acceleration = rate * rate * (*spring.length - distance) - damping * speed;
        *row->m_lowerLimit = *row->m_upperLimit =
            acceleration / (m_rbA.getInvMass() + m_rbB.getInvMass()) / row->fps;
    }

private:
    JointKind kind_;
    btVector3 anchor_;
    btVector3 other_anchor_;
};

/// Bullet's degrees of freedom along and about a joint's x axis.
constexpr int SLIDE = 0;
constexpr int TURN = 3;

template <class Kind>
void free_axis(btGeneric6DofSpring2Constraint& joint, int axis, const Kind& kind) {
    // Bullet measures turns clockwise, and takes crossed limits as none.
    const btScalar sign = axis == TURN ? -1 : 1;
    if (kind.limits) {
        const auto [lower, upper] = std::minmax({sign * kind.limits->low, sign * kind.limits->high});
        // A float's PI is a little over Bullet's, and would wrap round.
        const btScalar widest = axis == TURN ? SIMD_PI : SIMD_INFINITY;
        joint.setLimit(axis, std::max(lower, -widest), std::min(upper, widest));
    } else {
        joint.setLimit(axis, 1, -1);
    }
    if (!kind.motor) return;
    joint.enableMotor(axis, true);
    // A motor's speed is that of the first body, which here is the other.
    joint.setTargetVelocity(axis, -kind.motor->speed);
    joint.setMaxMotorForce(axis, kind.motor->max_force);
}

} // namespace

std::unique_ptr<btTypedConstraint> make_joint(const Link<Space3D>& link, BodyRecord& body,
                                              BodyRecord& other) {
    if (std::holds_alternative<DistanceJoint>(link.kind) || std::holds_alternative<SpringJoint>(link.kind))
        return std::make_unique<Tether>(link, body, other);

    const btQuaternion axes = shortestArcQuat({1, 0, 0}, to_bullet(link.axis).normalized());
    const btTransform frame(axes, to_bullet(link.anchor));
    const btTransform other_frame(to_bullet(link.rest_rotation) * axes, to_bullet(link.other_anchor));
    auto joint = std::make_unique<btGeneric6DofSpring2Constraint>(
        other, body, other.centre.inverseTimes(other_frame), body.centre.inverseTimes(frame));
    for (int axis = 0; axis < 6; ++axis) joint->setLimit(axis, 0, 0);
    if (const auto* hinge = std::get_if<HingeJoint>(&link.kind)) free_axis(*joint, TURN, *hinge);
    if (const auto* slider = std::get_if<SliderJoint>(&link.kind)) free_axis(*joint, SLIDE, *slider);
    return joint;
}

} // namespace keel::physics::bullet
