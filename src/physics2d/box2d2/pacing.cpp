#include "box2d2/pacing.hpp"

#include <algorithm>
#include <cmath>

namespace keel::physics::box2d {
namespace {

constexpr int MAX_SUBSTEPS = 100;
/// Room for the spin that contacts and joints add within a tick.
constexpr float HEADROOM = 1.25F;

/// The spin that torque and motors may bring a body to.
float driven_spin(const BodyRecord& record, float dt) {
    b2Body& body = *record.body;
    float spin = std::abs(body.GetAngularVelocity()) + std::abs(record.torque) * record.inverse_moment * dt;
    for (const b2JointEdge* edge = body.GetJointList(); edge; edge = edge->next) {
        if (edge->joint->GetType() != e_revoluteJoint) continue;
        const auto& hinge = static_cast<const b2RevoluteJoint&>(*edge->joint);
        if (!hinge.IsMotorEnabled()) continue;
        const float aim = std::abs(hinge.GetMotorSpeed()) + std::abs(edge->other->GetAngularVelocity());
        const float gain = hinge.GetMaxMotorTorque() * dt * record.inverse_moment;
        spin = std::max(spin, std::min(aim, spin + gain));
    }
    return spin;
}

bool is_touching_solid(const b2Body& body) {
    for (const b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) {
        const b2Contact& contact = *edge->contact;
        if (contact.IsTouching() && !contact.GetFixtureA()->IsSensor() && !contact.GetFixtureB()->IsSensor())
            return true;
    }
    return false;
}

} // namespace

int Pacing::start_tick(const AwakeList& awake, float dt) {
    const float fall = world_.GetGravity().Length() * dt;
    const float spin_cap = b2_maxRotation / dt;
    float fastest = 0;
    float fastest_spin = 0;
    for (BodyRecord* record : awake.records) {
        b2Body& body = *record->body;
        const float speed = body.GetLinearVelocity().Length();
        if (speed > max_speed_) body.SetLinearVelocity(max_speed_ / speed * body.GetLinearVelocity());
        const float reached = std::min(speed + fall, max_speed_);
        fastest = std::max(fastest, reached);

        const float driven = driven_spin(*record, dt);
        const float spin = std::max(HEADROOM * driven, reached * record->spin_per_speed);
        if (spin <= spin_cap) continue;
        if (!is_in_the_open(*record, reached * dt))
            fastest_spin = std::max(fastest_spin, spin);
        else if (driven > spin_cap)
            spinners_.push_back({record, body.GetAngle(), body.GetAngularVelocity()});
    }
    const float needed = std::max(fastest * dt / b2_maxTranslation, fastest_spin / spin_cap);
    return static_cast<int>(std::clamp<float>(std::ceil(needed - 1e-3F), 1, MAX_SUBSTEPS));
}

void Pacing::finish_tick(float substep, int substeps) {
    for (auto [record, start, spin] : spinners_) {
        // Something faster found it after all.
        if (is_touching_solid(*record->body)) continue;
        b2Body& body = *record->body;
        const float damping = body.GetType() == b2_dynamicBody ? body.GetAngularDamping() : 0;
        double angle = start;
        for (int i = 0; i < substeps; ++i) {
            spin = (spin + substep * record->inverse_moment * record->torque) / (1 + substep * damping);
            angle += double{substep} * spin;
        }
        turn_to(*record, angle);
        body.SetAngularVelocity(spin);
    }
    spinners_.clear();
}

bool Pacing::is_in_the_open(const BodyRecord& record, float way) const {
    b2Body& body = *record.body;
    if (body.GetJointList()) return false;
    const float reach = record.arm + way + b2_aabbExtension;
    const b2AABB around{body.GetWorldCenter() - b2Vec2(reach, reach),
                        body.GetWorldCenter() + b2Vec2(reach, reach)};
    bool is_clear = true;
    each_fixture_in(world_, around, [&](b2Fixture* fixture) {
        const b2Body& other = *fixture->GetBody();
        if (&other == &body || fixture->IsSensor() || !filters_agree(record, shape_of(fixture))) return;
        if (body.GetType() == b2_dynamicBody || other.GetType() == b2_dynamicBody) is_clear = false;
    });
    return is_clear;
}

} // namespace keel::physics::box2d
