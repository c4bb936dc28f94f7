#include "box2d2/saved_world.hpp"

#include <ranges>

namespace keel::physics::box2d {
namespace {

b2WeldJointDef definition_for(const b2WeldJoint& /*joint*/) {
    return {};
}
b2RevoluteJointDef definition_for(const b2RevoluteJoint& /*joint*/) {
    return {};
}
b2PrismaticJointDef definition_for(const b2PrismaticJoint& /*joint*/) {
    return {};
}
b2DistanceJointDef definition_for(const b2DistanceJoint& /*joint*/) {
    return {};
}

/// With no end of a contact logged.
void destroy_joints_and_contacts(Contents& contents) {
    b2ContactManager& manager = contact_manager_of(contents.world);
    b2ContactListener* listener = std::exchange(manager.m_contactListener, nullptr);
    while (manager.m_contactList) manager.Destroy(manager.m_contactList);
    manager.m_contactListener = listener;
    while (b2Joint* joint = contents.world.GetJointList()) {
        contents.joints.take(record_of<JointRecord>(joint).entity);
        contents.world.DestroyJoint(joint);
    }
}

} // namespace

SavedWorld::SavedWorld(const Contents& contents, const ContactRules& rules, std::vector<Entity>& movable)
    : gravity_(contents.world.GetGravity()), step_rate_(last_step_rate(contents.world)), log_(rules.log()) {
    // Box2D gives user data only through its getters that are not const.
    b2World& world = *contents.ground->GetWorld();
    const b2BroadPhase& broad_phase = world.GetContactManager().m_broadPhase;
    bodies_.reserve(contents.awake.records.size());
    bounds_.reserve(contents.awake.records.size());
    for (b2Body* body = world.GetBodyList(); body != contents.ground; body = body->GetNext()) {
        bodies_.push_back({static_cast<const BodyNotes&>(body_of(body)), state_of(*body)});
        movable.push_back(body_of(body).entity);
        for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            const b2FixtureProxy& proxy = proxy_of(*fixture);
            bounds_.push_back({id_of(fixture), proxy.aabb, broad_phase.GetFatAABB(proxy.proxyId)});
        }
    }

    joints_.reserve(static_cast<std::size_t>(world.GetJointCount()));
    for (b2Joint* joint = world.GetJointList(); joint; joint = joint->GetNext()) save_joint(contents, *joint);

    contacts_.reserve(static_cast<std::size_t>(world.GetContactCount()));
    for (b2Contact* contact = world.GetContactList(); contact; contact = contact->GetNext()) {
        contacts_.push_back({id_of(contact->GetFixtureA()), id_of(contact->GetFixtureB()), state_of(*contact),
                             rules.is_withheld(*contact)});
    }

    for (const int32 proxy : moved_proxies(broad_phase))
        if (proxy != b2BroadPhase::e_nullProxy) moved_.push_back(id_of(fixture_at(broad_phase, proxy)));
}

std::size_t SavedWorld::bytes() const {
    const auto sum = [](const auto&... lists) { return (std::span(lists).size_bytes() + ...); };
    return sum(bodies_, bounds_, joints_, contacts_, moved_, log_);
}

void SavedWorld::restore(Contents& contents, ContactRules& rules) const {
    destroy_joints_and_contacts(contents);
    contents.world.SetGravity(gravity_);
    set_last_step_rate(contents.world, step_rate_);
    restore_bodies(contents);

    // Each goes to the front of its lists, so the last comes first.
    for (const Joint& joint : std::views::reverse(joints_)) restore_joint(contents, joint);
    rules.reset(log_);
    for (const Contact& saved : std::views::reverse(contacts_)) {
        const b2Contact& contact =
            add_contact(contents.fixture(saved.a), contents.fixture(saved.b), saved.state);
        if (saved.is_withheld) rules.withhold(contact);
    }

    b2BroadPhase& broad_phase = contact_manager_of(contents.world).m_broadPhase;
    forget_moves(broad_phase);
    for (const PartId part : moved_) broad_phase.TouchProxy(proxy_of(contents.fixture(part)).proxyId);
}

void SavedWorld::save_joint(const Contents& contents, b2Joint& joint) {
    const auto entity_of = [&](b2Body* body) {
        return body == contents.ground ? NULL_ENTITY : body_of(body).entity;
    };
    const auto keep = [&](const auto& copy) {
        joints_.push_back(
            {record_of<JointRecord>(&joint), entity_of(joint.GetBodyA()), entity_of(joint.GetBodyB()), copy});
    };
    switch (joint.GetType()) {
    case e_weldJoint: return keep(static_cast<const b2WeldJoint&>(joint));
    case e_revoluteJoint: return keep(static_cast<const b2RevoluteJoint&>(joint));
    case e_prismaticJoint: return keep(static_cast<const b2PrismaticJoint&>(joint));
    default: return keep(static_cast<const b2DistanceJoint&>(joint));
    }
}

void SavedWorld::restore_joint(Contents& contents, const Joint& saved) {
    JointRecord& record = contents.joints.add(saved.record.entity, saved.record);
    const auto remake = [&]<class Kind>(const Kind& copy) {
        auto definition = definition_for(copy);
        definition.bodyA = saved.a ? contents.bodies[saved.a].body : contents.ground;
        definition.bodyB = contents.bodies[saved.b].body;
        definition.collideConnected = copy.GetCollideConnected();
        definition.userData.pointer = reinterpret_cast<std::uintptr_t>(&record);
        record.joint = contents.world.CreateJoint(&definition);

        // The base class holds the links to this world, and the rest the settings and the impulses.
        auto& joint = static_cast<Kind&>(*record.joint);
        const Kind linked = joint;
        joint = copy;
        *record.joint = static_cast<const b2Joint&>(linked);
    };
    std::visit(remake, saved.copy);
}

void SavedWorld::restore_bodies(Contents& contents) const {
    contents.awake.records.clear();
    b2Body* before = nullptr;
    for (const auto& [notes, state] : bodies_) {
        BodyRecord& record = contents.bodies[notes.entity];
        static_cast<BodyNotes&>(record) = notes;
        if (record.is_listed) contents.awake.records.push_back(&record);
        set_state(*record.body, state);
        relist(*record.body, before);
        before = record.body;
    }
    b2BroadPhase& broad_phase = contact_manager_of(contents.world).m_broadPhase;
    for (const auto& [part, tight, fat] : bounds_) {
        b2FixtureProxy& proxy = proxy_of(contents.fixture(part));
        proxy.aabb = tight;
        set_fat_bounds(broad_phase, proxy.proxyId, fat);
    }
}

} // namespace keel::physics::box2d
