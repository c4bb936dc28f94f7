#pragma once

#include "box2d2/contacts.hpp"

#include <variant>

namespace keel::physics::box2d {

/// What a Box2D world has beyond its static bodies and its shapes. The order of each list steers the solver.
class SavedWorld {
public:
    /// Appends the bodies that it saves to `movable`.
    SavedWorld(const Contents& contents, const ContactRules& rules, std::vector<Entity>& movable);

    std::size_t bytes() const;
    void restore(Contents& contents, ContactRules& rules) const;

private:
    struct Body {
        BodyNotes notes{};
        BodyState state{};
    };
    struct Bounds {
        PartId part{};
        b2AABB tight{};
        b2AABB fat{};
    };
    struct Joint {
        JointRecord record{};
        /// NULL_ENTITY is the ground.
        Entity a{};
        Entity b{};
        /// Its pointers are never followed.
        std::variant<b2WeldJoint, b2RevoluteJoint, b2PrismaticJoint, b2DistanceJoint> copy;
    };
    struct Contact {
        PartId a{};
        PartId b{};
        ContactState state{};
        bool is_withheld = false;
    };

    void save_joint(const Contents& contents, b2Joint& joint);
    static void restore_joint(Contents& contents, const Joint& saved);
    void restore_bodies(Contents& contents) const;

    b2Vec2 gravity_;
    float step_rate_;
    std::vector<Body> bodies_;
    std::vector<Bounds> bounds_;
    std::vector<Joint> joints_;
    std::vector<Contact> contacts_;
    /// Those whose pairs have yet to be looked for.
    std::vector<PartId> moved_;
    std::vector<ContactChange<Vec2>> log_;
};

} // namespace keel::physics::box2d
