// What Box2D 2.4 keeps private, and exact results need. It will get no more releases, so its fields are
// fixed.
#pragma once

#include <box2d/box2d.h>

#include <span>

namespace keel::physics::box2d {

/// `SetMassData` takes the moment about the origin, which for a shape far from it is mostly rounding.
void set_central_moment(b2Body& body, float moment);
/// Making the joint anew would lose the impulses that hold up its load.
void set_reference_angle(b2Joint& joint, float angle);

/// All of a body that lasts from one step to the next.
struct BodyState {
    uint16 flags = 0;
    b2Transform transform{};
    b2Sweep sweep{};
    b2Vec2 velocity{};
    float spin = 0;
    float mass = 0;
    float inverse_mass = 0;
    float moment = 0;
    float inverse_moment = 0;
    float damping = 0;
    float angular_damping = 0;
    float gravity_scale = 0;
    float sleep_time = 0;
};

BodyState state_of(const b2Body& body);
/// Leaves its fixtures' bounds as they are.
void set_state(b2Body& body, const BodyState& state);
/// Moves a body in the world's list to just after `before`, or to the front if that is null.
void relist(b2Body& body, b2Body* before);

/// The same of a contact.
struct ContactState {
    uint32 flags = 0;
    b2Manifold manifold{};
    float friction = 0;
    float restitution = 0;
    float restitution_threshold = 0;
};

ContactState state_of(const b2Contact& contact);
/// At the front of every list, as a new one goes, but with no filter, no callback and nothing woken.
b2Contact& add_contact(b2Fixture& a, b2Fixture& b, const ContactState& state);
/// Box2D would fill a global table for its first contact, which two worlds' threads could race for.
void prepare_contacts();

/// One over the last step's length, by which the next scales its cached impulses.
float last_step_rate(const b2World& world);
void set_last_step_rate(b2World& world, float rate);

b2ContactManager& contact_manager_of(b2World& world);
/// The fixtures that Keel makes have one each.
b2FixtureProxy& proxy_of(b2Fixture& fixture);
/// Sets the bounds that the tree has for a proxy. False if it had those. It looks for no new pairs.
bool set_fat_bounds(b2BroadPhase& broad_phase, int32 proxy, const b2AABB& bounds);

/// The proxies that the next search for pairs starts from. Some may be null, or there twice.
std::span<const int32> moved_proxies(const b2BroadPhase& broad_phase);
void forget_moves(b2BroadPhase& broad_phase);
/// In the middle of a search: all the pairs that it found. Box2D will then go through no more of them.
std::span<b2Pair> take_found_pairs(b2BroadPhase& broad_phase);

} // namespace keel::physics::box2d
