// Box2D 2.4 lacks two setters that it takes to be exact, and will get no more releases. An explicit
// instantiation may name a private member, so these reach the fields in standard C++.
#include "box2d2/records.hpp"

namespace keel::physics::box2d {
namespace fields {

struct Moment {};
struct InverseMoment {};
float b2Body::* member(Moment /*tag*/);
float b2Body::* member(InverseMoment /*tag*/);

struct WeldAngle {};
struct HingeAngle {};
struct SliderAngle {};
float b2WeldJoint::* member(WeldAngle /*tag*/);
float b2RevoluteJoint::* member(HingeAngle /*tag*/);
float b2PrismaticJoint::* member(SliderAngle /*tag*/);

template <class Tag, class Owner, float Owner::* Member>
struct Opened {
    friend float Owner::* member(Tag /*tag*/) { return Member; }
};

template struct Opened<Moment, b2Body, &b2Body::m_I>;
template struct Opened<InverseMoment, b2Body, &b2Body::m_invI>;
template struct Opened<WeldAngle, b2WeldJoint, &b2WeldJoint::m_referenceAngle>;
template struct Opened<HingeAngle, b2RevoluteJoint, &b2RevoluteJoint::m_referenceAngle>;
template struct Opened<SliderAngle, b2PrismaticJoint, &b2PrismaticJoint::m_referenceAngle>;

} // namespace fields

void set_central_moment(b2Body& body, float moment) {
    body.*member(fields::Moment{}) = moment;
    body.*member(fields::InverseMoment{}) = 1 / moment;
}

void set_reference_angle(b2Joint& joint, float angle) {
    switch (joint.GetType()) {
    case e_weldJoint: static_cast<b2WeldJoint&>(joint).*member(fields::WeldAngle{}) = angle; break;
    case e_revoluteJoint: static_cast<b2RevoluteJoint&>(joint).*member(fields::HingeAngle{}) = angle; break;
    case e_prismaticJoint:
        static_cast<b2PrismaticJoint&>(joint).*member(fields::SliderAngle{}) = angle;
        break;
    default: break;
    }
}

} // namespace keel::physics::box2d
