#include "box2d2/records.hpp"
#include "physics/frames.hpp"

namespace keel::physics::box2d {
namespace {

/// Box2D measures B from A, so the joint's own body is B.
struct JointMaker {
    b2World& world;
    const Link<Space2D>& link;
    b2Body& body;
    b2Body& other;
    Units units;

    template <class Definition>
    b2Joint* make(Definition definition) const {
        definition.bodyA = &other;
        definition.bodyB = &body;
        definition.localAnchorA = units.in(link.other_anchor);
        definition.localAnchorB = units.in(link.anchor);
        definition.collideConnected = link.collide;
        return world.CreateJoint(&definition);
    }

    b2Joint* operator()(const FixedJoint& /*joint*/) const { return make(b2WeldJointDef()); }

    b2Joint* operator()(const HingeJoint& joint) const {
        b2RevoluteJointDef definition;
        if (joint.limits) {
            definition.enableLimit = true;
            definition.lowerAngle = joint.limits->low;
            definition.upperAngle = joint.limits->high;
        }
        if (joint.motor) {
            definition.enableMotor = true;
            definition.motorSpeed = joint.motor->speed;
            definition.maxMotorTorque = units.in_squared(joint.motor->max_force);
        }
        return make(definition);
    }

    b2Joint* operator()(const SliderJoint& joint) const {
        b2PrismaticJointDef definition;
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
        return make(definition);
    }

    b2Joint* operator()(const DistanceJoint& joint) const {
        b2DistanceJointDef definition;
        definition.length = definition.maxLength = units.in(*joint.length);
        definition.minLength = joint.rope ? 0 : definition.length;
        return make(definition);
    }

    b2Joint* operator()(const SpringJoint& joint) const {
        b2DistanceJointDef definition;
        definition.length = units.in(*joint.length);
        b2LinearStiffness(definition.stiffness, definition.damping, joint.frequency, joint.damping_ratio,
                          &other, &body);
        return make(definition);
    }
};

} // namespace

b2Joint* make_joint(b2World& world, const Link<Space2D>& link, b2Body& body, b2Body& other, Units units) {
    return std::visit(JointMaker{world, link, body, other, units}, link.kind);
}

void forget_turns(const JointRecord& record) {
    b2Joint& joint = *record.joint;
    const float angle = joint.GetBodyB()->GetAngle() - joint.GetBodyA()->GetAngle();
    set_reference_angle(joint, static_cast<float>(nearest_turn(record.rest_rotation, angle - record.middle)));
}

void turn_to(BodyRecord& record, double angle) {
    b2Body& body = *record.body;
    const float rest = record.turns.unwind(record.turns.wind(angle));
    body.SetTransform(body.GetWorldCenter() - b2Mul(b2Rot(rest), body.GetLocalCenter()), rest);
    for (b2JointEdge* edge = body.GetJointList(); edge; edge = edge->next)
        forget_turns(record_of<JointRecord>(edge->joint));
}

} // namespace keel::physics::box2d
