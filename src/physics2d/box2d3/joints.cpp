#include "box2d3/records.hpp"
#include "physics/frames.hpp"

namespace keel::physics::box2d {
namespace {

/// Box2D measures B from A, so the joint's own body is B.
struct JointMaker {
    b2WorldId world;
    const Link<Space2D>& link;
    b2BodyId body;
    b2BodyId other;
    Units units;

    template <class Definition>
    b2JointId make(b2JointId (*create)(b2WorldId, const Definition*), Definition definition) const {
        definition.bodyIdA = other;
        definition.bodyIdB = body;
        definition.localAnchorA = units.in(link.other_anchor);
        definition.localAnchorB = units.in(link.anchor);
        definition.collideConnected = link.collide;
        if constexpr (requires { definition.referenceAngle; })
            definition.referenceAngle = spin_between(0, link.rest_rotation);
        return create(world, &definition);
    }

    b2JointId operator()(const FixedJoint& /*joint*/) const {
        return make(b2CreateWeldJoint, b2DefaultWeldJointDef());
    }

    b2JointId operator()(const HingeJoint& joint) const {
        constexpr float WIDEST = 0.99F * B2_PI;
        b2RevoluteJointDef definition = b2DefaultRevoluteJointDef();
        if (joint.limits) {
            definition.enableLimit = true;
            definition.lowerAngle = clamp(joint.limits->low, -WIDEST, WIDEST);
            definition.upperAngle = clamp(joint.limits->high, -WIDEST, WIDEST);
        }
        if (joint.motor) {
            definition.enableMotor = true;
            definition.motorSpeed = joint.motor->speed;
            definition.maxMotorTorque = units.in_squared(joint.motor->max_force);
        }
        return make(b2CreateRevoluteJoint, definition);
    }

    b2JointId operator()(const SliderJoint& joint) const {
        b2PrismaticJointDef definition = b2DefaultPrismaticJointDef();
        const Vec2 axis = turn(link.rest_rotation, link.axis);
        definition.localAxisA = {axis.x, axis.y};
        if (joint.limits) {
            definition.enableLimit = true;
            definition.lowerTranslation = units.in(joint.limits->low);
            definition.upperTranslation = units.in(joint.limits->high);
        }
        if (joint.motor) {
            definition.enableMotor = true;
            definition.motorSpeed = units.in(joint.motor->speed);
            definition.maxMotorForce = units.in(joint.motor->max_force);
        }
        return make(b2CreatePrismaticJoint, definition);
    }

    b2DistanceJointDef tether(float length) const {
        b2DistanceJointDef definition = b2DefaultDistanceJointDef();
        definition.length = definition.maxLength = std::max(units.in(length), SLOP);
        return definition;
    }

    /// A rope is a spring of no strength, with a limit.
    b2JointId operator()(const DistanceJoint& joint) const {
        b2DistanceJointDef definition = tether(*joint.length);
        definition.enableSpring = definition.enableLimit = joint.rope;
        return make(b2CreateDistanceJoint, definition);
    }

    b2JointId operator()(const SpringJoint& joint) const {
        b2DistanceJointDef definition = tether(*joint.length);
        definition.enableSpring = true;
        definition.hertz = joint.frequency;
        definition.dampingRatio = joint.damping_ratio;
        return make(b2CreateDistanceJoint, definition);
    }
};

} // namespace

b2JointId make_joint(b2WorldId world, const Link<Space2D>& link, b2BodyId body, b2BodyId other, Units units) {
    return std::visit(JointMaker{world, link, body, other, units}, link.kind);
}

std::optional<LimitedMotor> LimitedMotor::of(b2JointId joint) {
    const b2JointType type = b2Joint_GetType(joint);
    if (type == b2_revoluteJoint && b2RevoluteJoint_IsMotorEnabled(joint) &&
        b2RevoluteJoint_IsLimitEnabled(joint))
        return LimitedMotor{joint, b2RevoluteJoint_GetMotorSpeed(joint)};
    if (type == b2_prismaticJoint && b2PrismaticJoint_IsMotorEnabled(joint) &&
        b2PrismaticJoint_IsLimitEnabled(joint))
        return LimitedMotor{joint, b2PrismaticJoint_GetMotorSpeed(joint)};
    return std::nullopt;
}

void LimitedMotor::aim(float dt) const {
    const auto within = [&](float at, float low, float high) {
        return clamp(speed, (low - at) / dt, (high - at) / dt);
    };
    if (b2Joint_GetType(joint) == b2_revoluteJoint) {
        b2RevoluteJoint_SetMotorSpeed(joint, within(b2RevoluteJoint_GetAngle(joint),
                                                    b2RevoluteJoint_GetLowerLimit(joint),
                                                    b2RevoluteJoint_GetUpperLimit(joint)));
    } else {
        b2PrismaticJoint_SetMotorSpeed(joint, within(b2PrismaticJoint_GetTranslation(joint),
                                                     b2PrismaticJoint_GetLowerLimit(joint),
                                                     b2PrismaticJoint_GetUpperLimit(joint)));
    }
}

} // namespace keel::physics::box2d
