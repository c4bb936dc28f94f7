// Keeps the solver's joints in step with their components. A joint that changes is made anew.
#pragma once

#include "physics/tree.hpp"

#include <keel/physics/physics.hpp>

#include <map>

namespace keel::physics {

template <class Space>
class Joints {
public:
    using Joint = typename Space::Joint;
    using Transform = typename Space::Transform;
    using Node = physics::Node<Space>;

    Joints(const Tree<Space>& tree, Solver<Space>& solver, PhysicsStats& stats)
        : tree_(tree), solver_(solver), stats_(stats) {}

    void tell_solver(const Query<Entity, Joint>& joints, const Query<Entity>& living) {
        std::erase_if(known_, [&](const auto& entry) {
            if (joints.contains(entry.first)) return false;
            solver_.remove_joint(entry.first);
            ++stats_.edits;
            return true;
        });
        for (auto [entity, joint] : joints) {
            const Checker checker(type_name<Joint>(), entity);
            const auto body_of = [&](std::string_view field, Entity named) -> const Node* {
                const Node* node = tree_.find(named);
                if (node && node->body) return node;
                if (joint.enabled && living.contains(named))
                    checker.fail(field, "is " + to_string(named) + ", which has no body");
                return nullptr;
            };
            const Node* body = body_of("body", joint.body ? joint.body : entity);
            const Node* other = body_of("other", joint.other);
            if (body && body == other) checker.fail("other", "is the joint's own body");
            update(entity, joint, body, other);
        }
    }

    /// A scene saves a dead entity as none, which would otherwise load as a joint to the world.
    static void release_from_dead(World& world) {
        const auto is_dead = [&](Entity end) {
            return end && !world.is_alive(end) && !world.is_pending(end);
        };
        world.query<Joint>().each([&](Joint& joint) {
            if (is_dead(joint.body) || is_dead(joint.other)) joint.enabled = false;
        });
    }

private:
    struct Known {
        Joint joint{};
        std::pair<std::uint64_t, std::uint64_t> revisions{};
    };

    void update(Entity entity, Joint& joint, const Node* body, const Node* other) {
        const std::pair revisions(body ? body->revision : 0, other ? other->revision : 0);
        Known& known = known_[entity];
        if (known.joint == joint && known.revisions == revisions) return;
        Checks<Space>::check(entity, joint);
        solver_.remove_joint(entity);
        if (joint.enabled && body && (other || !joint.other)) {
            const Transform other_pose = other ? other->pose : Transform{};
            fill_in(joint, body->pose, other_pose);
            if (body->has_body(BodyType::Dynamic) || (other && other->has_body(BodyType::Dynamic))) {
                solver_.add_joint(entity,
                                  {joint.kind, body->entity, joint.other, joint.anchor * body->pose.scale,
                                   *joint.other_anchor * other_pose.scale, normalize(joint.axis),
                                   tidied(*joint.rest_rotation), joint.collide});
            }
        }
        known = {joint, revisions};
        ++stats_.edits;
    }

    static void fill_in(Joint& joint, const Transform& body, const Transform& other) {
        const auto anchor = to_world(body, joint.anchor);
        std::optional<float>* length = nullptr;
        if (auto* rod = std::get_if<DistanceJoint>(&joint.kind)) length = &rod->length;
        if (auto* spring = std::get_if<SpringJoint>(&joint.kind)) length = &spring->length;

        if (!joint.other_anchor)
            joint.other_anchor = to_local(other, length && joint.other ? other.position : anchor);
        if (length && !*length) *length = distance(anchor, to_world(other, *joint.other_anchor));
        if (!joint.rest_rotation) joint.rest_rotation = combined(inverted(other.rotation), body.rotation);
    }

    const Tree<Space>& tree_;
    Solver<Space>& solver_;
    PhysicsStats& stats_;
    std::map<Entity, Known> known_;
};

} // namespace keel::physics
