// Keeps the solver's joints in step with their components. A joint that changes is made anew.
#pragma once

#include "physics/joint_placement.hpp"
#include "physics/tree.hpp"

#include <keel/physics/physics.hpp>

#include <algorithm>
#include <map>
#include <vector>

namespace keel::physics {

template <class Space>
class Joints {
public:
    using Joint = typename Space::Joint;
    using Transform = typename Space::Transform;
    using Node = physics::Node<Space>;

    /// A joint as the solver last heard of it, and the revisions of its bodies then.
    struct Known {
        Joint joint{};
        std::pair<std::uint64_t, std::uint64_t> revisions{};
    };
    using Saved = std::map<Entity, Known>;

    Joints(const Tree<Space>& tree, Solver<Space>& solver, PhysicsStats& stats)
        : tree_(tree), solver_(solver), stats_(stats) {}

    void tell_solver(const Query<Entity, Joint, Without<Local>>& joints, const Query<Entity>& living,
                     JointPlacement<Space>& placement) {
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
            placement.update(entity, joint, body, tree_);
            update(entity, joint, body, other);
            if (body && joint.enabled && creeps(joint.kind)) keep_awake(*body, other);
        }
    }

    const Saved& save() const { return known_; }
    void restore(const Saved& saved) { known_ = saved; }

    /// By ascending id.
    std::vector<Entity> held_bodies() const {
        std::vector<Entity> held;
        for (const auto& [entity, known] : known_) {
            if (known.joint.enabled)
                held.insert(held.end(), {known.joint.body ? known.joint.body : entity, known.joint.other});
        }
        std::ranges::sort(held);
        return held;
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
    void update(Entity entity, Joint& joint, const Node* body, const Node* other) {
        const std::pair revisions(body ? body->revision : 0, other ? other->revision : 0);
        Known& known = known_[entity];
        if (known.joint == joint && known.revisions == revisions) return;
        Checks<Space>::check(entity, joint);
        solver_.remove_joint(entity);
        if (joint.enabled && body && (other || !joint.other)) {
            const Transform other_pose = other ? other->pose : Transform{};
            fill_in(joint, body->pose, other_pose);
            if (body->has_body(BodyType::Dynamic) || (other && other->has_body(BodyType::Dynamic)))
                solver_.add_joint(entity, link_of(joint, *body, other_pose));
        }
        known = {joint, revisions};
        ++stats_.edits;
    }

    /// A solver's bodies have no scale, so a mirror shows only in what is given in their spaces.
    static Link<Space> link_of(const Joint& joint, const Node& body, const Transform& other) {
        const auto signs = signs_of(body.pose.scale);
        Link<Space> link{joint.kind,
                         body.entity,
                         joint.other,
                         joint.anchor * body.pose.scale,
                         *joint.other_anchor * other.scale,
                         normalize(joint.axis) * signs,
                         mirrored(tidied(*joint.rest_rotation), signs_of(other.scale)),
                         joint.collide};
        // A mirror reverses the sense of a turn.
        auto* hinge = std::get_if<HingeJoint>(&link.kind);
        if (hinge && is_mirror(signs)) {
            if (hinge->limits) hinge->limits = Interval{-hinge->limits->high, -hinge->limits->low};
            if (hinge->motor) hinge->motor->speed = -hinge->motor->speed;
        }
        return link;
    }

    /// Whether a motor runs so slowly that a solver would take its body to be at rest.
    static bool creeps(const JointKind& kind) {
        const auto is_slower = [](const std::optional<JointMotor>& motor, float speed) {
            return motor && motor->speed != 0 && std::abs(motor->speed) < speed;
        };
        const auto* hinge = std::get_if<HingeJoint>(&kind);
        const auto* slider = std::get_if<SliderJoint>(&kind);
        return (hinge && is_slower(hinge->motor, 0.2F)) ||
               (slider && is_slower(slider->motor, 10 * Rules<Space>::SKIN));
    }

    void keep_awake(const Node& body, const Node* other) {
        for (const Node* end : {&body, other})
            if (end && end->has_body(BodyType::Dynamic)) solver_.wake(end->entity);
    }

    static void fill_in(Joint& joint, const Transform& body, const Transform& other) {
        const auto anchor = to_world(body, joint.anchor);
        std::optional<float>* length = length_of(joint.kind);
        if (!joint.other_anchor)
            joint.other_anchor = to_local(other, length && joint.other ? other.position : anchor);
        if (length && !*length) *length = distance(anchor, to_world(other, *joint.other_anchor));
        if (!joint.rest_rotation) joint.rest_rotation = rotation_to_local(other, body.rotation);
    }

    const Tree<Space>& tree_;
    Solver<Space>& solver_;
    PhysicsStats& stats_;
    std::map<Entity, Known> known_;
};

} // namespace keel::physics
