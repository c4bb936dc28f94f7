// An explicit instantiation may name a private member, and a derived class a protected one, so all of this is
// standard C++.
#include "box2d2/internals.hpp"

#include <cstddef>
#include <utility>

namespace keel::physics::box2d {
namespace fields {

template <class Tag, typename Tag::Pointer Member>
struct Opened {
    friend typename Tag::Pointer member(Tag /*tag*/) { return Member; }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define KEEL_OPEN(Tag, Owner, name, Type)                                                                    \
    struct Tag {                                                                                             \
        using Value = Type;                                                                                  \
        using Pointer = Value Owner::*;                                                                      \
    };                                                                                                       \
    Tag::Pointer member(Tag /*tag*/);                                                                        \
    template struct Opened<Tag, &Owner::name>;
// NOLINTEND(bugprone-macro-parentheses)

KEEL_OPEN(Flags, b2Body, m_flags, uint16)
KEEL_OPEN(Pose, b2Body, m_xf, b2Transform)
KEEL_OPEN(Sweep, b2Body, m_sweep, b2Sweep)
KEEL_OPEN(Velocity, b2Body, m_linearVelocity, b2Vec2)
KEEL_OPEN(Spin, b2Body, m_angularVelocity, float)
KEEL_OPEN(Mass, b2Body, m_mass, float)
KEEL_OPEN(InverseMass, b2Body, m_invMass, float)
KEEL_OPEN(Moment, b2Body, m_I, float)
KEEL_OPEN(InverseMoment, b2Body, m_invI, float)
KEEL_OPEN(SleepTime, b2Body, m_sleepTime, float)
KEEL_OPEN(Previous, b2Body, m_prev, b2Body*)
KEEL_OPEN(Next, b2Body, m_next, b2Body*)
KEEL_OPEN(Contacts, b2Body, m_contactList, b2ContactEdge*)

KEEL_OPEN(WeldAngle, b2WeldJoint, m_referenceAngle, float)
KEEL_OPEN(HingeAngle, b2RevoluteJoint, m_referenceAngle, float)
KEEL_OPEN(SliderAngle, b2PrismaticJoint, m_referenceAngle, float)
KEEL_OPEN(Proxies, b2Fixture, m_proxies, b2FixtureProxy*)

KEEL_OPEN(FirstBody, b2World, m_bodyList, b2Body*)
KEEL_OPEN(StepRate, b2World, m_inv_dt0, float)
KEEL_OPEN(Manager, b2World, m_contactManager, b2ContactManager)

KEEL_OPEN(BoundsTree, b2BroadPhase, m_tree, b2DynamicTree)
KEEL_OPEN(Moves, b2BroadPhase, m_moveBuffer, int32*)
KEEL_OPEN(MoveCount, b2BroadPhase, m_moveCount, int32)
KEEL_OPEN(Pairs, b2BroadPhase, m_pairBuffer, b2Pair*)
KEEL_OPEN(PairCount, b2BroadPhase, m_pairCount, int32)
KEEL_OPEN(Nodes, b2DynamicTree, m_nodes, b2TreeNode*)
KEEL_OPEN(InsertLeaf, b2DynamicTree, InsertLeaf, void(int32))
KEEL_OPEN(RemoveLeaf, b2DynamicTree, RemoveLeaf, void(int32))

#undef KEEL_OPEN

/// Never made.
struct Contact : b2Contact {
    using b2Contact::Create;

    static constexpr auto FLAGS = &Contact::m_flags;
    static constexpr auto PREVIOUS = &Contact::m_prev;
    static constexpr auto NEXT = &Contact::m_next;
    static constexpr auto EDGE_A = &Contact::m_nodeA;
    static constexpr auto EDGE_B = &Contact::m_nodeB;

    static bool prepare() {
        if (!s_initialized) InitializeRegisters();
        s_initialized = true;
        return true;
    }
};

} // namespace fields

namespace {

template <class Tag, class Owner>
auto& field(Owner& owner) {
    return owner.*member(Tag{});
}

void link_edge(b2ContactEdge& edge, b2Contact& contact, b2Body& own, b2Body& other) {
    b2ContactEdge*& first = field<fields::Contacts>(own);
    edge = {&other, &contact, nullptr, first};
    if (first) first->prev = &edge;
    first = &edge;
}

} // namespace

void set_central_moment(b2Body& body, float moment) {
    field<fields::Moment>(body) = moment;
    field<fields::InverseMoment>(body) = 1 / moment;
}

void set_reference_angle(b2Joint& joint, float angle) {
    switch (joint.GetType()) {
    case e_weldJoint: field<fields::WeldAngle>(static_cast<b2WeldJoint&>(joint)) = angle; break;
    case e_revoluteJoint: field<fields::HingeAngle>(static_cast<b2RevoluteJoint&>(joint)) = angle; break;
    case e_prismaticJoint: field<fields::SliderAngle>(static_cast<b2PrismaticJoint&>(joint)) = angle; break;
    default: break;
    }
}

BodyState state_of(const b2Body& body) {
    return {.flags = field<fields::Flags>(body),
            .transform = body.GetTransform(),
            .sweep = field<fields::Sweep>(body),
            .velocity = body.GetLinearVelocity(),
            .spin = body.GetAngularVelocity(),
            .mass = body.GetMass(),
            .inverse_mass = field<fields::InverseMass>(body),
            .moment = field<fields::Moment>(body),
            .inverse_moment = field<fields::InverseMoment>(body),
            .damping = body.GetLinearDamping(),
            .angular_damping = body.GetAngularDamping(),
            .gravity_scale = body.GetGravityScale(),
            .sleep_time = field<fields::SleepTime>(body)};
}

void set_state(b2Body& body, const BodyState& state) {
    field<fields::Flags>(body) = state.flags;
    field<fields::Pose>(body) = state.transform;
    field<fields::Sweep>(body) = state.sweep;
    field<fields::Velocity>(body) = state.velocity;
    field<fields::Spin>(body) = state.spin;
    field<fields::Mass>(body) = state.mass;
    field<fields::InverseMass>(body) = state.inverse_mass;
    field<fields::Moment>(body) = state.moment;
    field<fields::InverseMoment>(body) = state.inverse_moment;
    field<fields::SleepTime>(body) = state.sleep_time;
    body.SetLinearDamping(state.damping);
    body.SetAngularDamping(state.angular_damping);
    body.SetGravityScale(state.gravity_scale);
}

void relist(b2Body& body, b2Body* before) {
    b2Body*& previous = field<fields::Previous>(body);
    b2Body*& next = field<fields::Next>(body);
    if (previous == before) return;
    const auto link_after = [&](b2Body* earlier) -> b2Body*& {
        return earlier ? field<fields::Next>(*earlier) : field<fields::FirstBody>(*body.GetWorld());
    };
    link_after(previous) = next;
    if (next) field<fields::Previous>(*next) = previous;

    previous = before;
    next = std::exchange(link_after(before), &body);
    if (next) field<fields::Previous>(*next) = &body;
}

ContactState state_of(const b2Contact& contact) {
    return {contact.*fields::Contact::FLAGS, *contact.GetManifold(), contact.GetFriction(),
            contact.GetRestitution(), contact.GetRestitutionThreshold()};
}

b2Contact& add_contact(b2Fixture& a, b2Fixture& b, const ContactState& state) {
    using fields::Contact;
    b2ContactManager& manager = contact_manager_of(*a.GetBody()->GetWorld());
    b2Contact& contact = *Contact::Create(&a, 0, &b, 0, manager.m_allocator);
    contact.*Contact::FLAGS = state.flags;
    *contact.GetManifold() = state.manifold;
    contact.SetFriction(state.friction);
    contact.SetRestitution(state.restitution);
    contact.SetRestitutionThreshold(state.restitution_threshold);

    b2Contact* next = std::exchange(manager.m_contactList, &contact);
    contact.*Contact::NEXT = next;
    if (next) next->*Contact::PREVIOUS = &contact;
    ++manager.m_contactCount;
    link_edge(contact.*Contact::EDGE_A, contact, *a.GetBody(), *b.GetBody());
    link_edge(contact.*Contact::EDGE_B, contact, *b.GetBody(), *a.GetBody());
    return contact;
}

void prepare_contacts() {
    [[maybe_unused]] static const bool is_prepared = fields::Contact::prepare();
}

float last_step_rate(const b2World& world) {
    return field<fields::StepRate>(world);
}

void set_last_step_rate(b2World& world, float rate) {
    field<fields::StepRate>(world) = rate;
}

b2ContactManager& contact_manager_of(b2World& world) {
    return field<fields::Manager>(world);
}

b2FixtureProxy& proxy_of(b2Fixture& fixture) {
    return *field<fields::Proxies>(fixture);
}

bool set_fat_bounds(b2BroadPhase& broad_phase, int32 proxy, const b2AABB& bounds) {
    b2DynamicTree& tree = field<fields::BoundsTree>(broad_phase);
    b2TreeNode* nodes = field<fields::Nodes>(tree);
    b2TreeNode& leaf = nodes[proxy];
    if (leaf.aabb.lowerBound == bounds.lowerBound && leaf.aabb.upperBound == bounds.upperBound) return false;
    leaf.aabb = bounds;
    if (leaf.parent == b2_nullNode || nodes[leaf.parent].aabb.Contains(bounds)) return true;
    (tree.*member(fields::RemoveLeaf{}))(proxy);
    (tree.*member(fields::InsertLeaf{}))(proxy);
    return true;
}

std::span<const int32> moved_proxies(const b2BroadPhase& broad_phase) {
    return {field<fields::Moves>(broad_phase),
            static_cast<std::size_t>(field<fields::MoveCount>(broad_phase))};
}

void forget_moves(b2BroadPhase& broad_phase) {
    for (const int32 proxy : moved_proxies(broad_phase))
        if (proxy != b2BroadPhase::e_nullProxy) field<fields::BoundsTree>(broad_phase).ClearMoved(proxy);
    field<fields::MoveCount>(broad_phase) = 0;
}

std::span<b2Pair> take_found_pairs(b2BroadPhase& broad_phase) {
    const int32 count = std::exchange(field<fields::PairCount>(broad_phase), 0);
    return {field<fields::Pairs>(broad_phase), static_cast<std::size_t>(count)};
}

} // namespace keel::physics::box2d
