// Every question about where colliders are, as a sweep. Nothing here writes.
#pragma once

#include "physics/casts.hpp"
#include "physics/tree.hpp"

#include <keel/physics/physics.hpp>

#include <tuple>

namespace keel::physics {

template <class Space>
class Queries {
public:
    using Vec = typename Space::Vec;
    using Shape = typename Space::Shape;
    using Transform = typename Space::Transform;
    using Node = physics::Node<Space>;
    using Touch = physics::Touch<Vec>;
    using Hit = BasicHit<Vec>;

    Queries(const Tree<Space>& tree, const Solver<Space>& solver) : tree_(tree), solver_(solver) {}

    static Shape point() { return typename Rules<Space>::Ball{0}; }

    /// One hit a collider, nearest first and then by id.
    std::vector<Hit> cast(const Shape& shape, const Transform& start, Vec end, const HitFilter& filter,
                          bool nearest_only = false) const {
        const auto sees = [&](Entity entity) { return passes(entity, filter); };
        std::vector<Touch> touches = touches_of({shape, start, end - start.position, 0, sees, nearest_only});
        std::ranges::stable_sort(touches, {},
                                 [](const Touch& t) { return std::tuple(t.collider, t.alpha, t.distance); });
        touches.erase(std::ranges::unique(touches, {}, &Touch::collider).begin(), touches.end());
        std::ranges::stable_sort(touches, {},
                                 [](const Touch& t) { return std::pair(t.alpha, t.distance >= 0); });

        std::vector<Hit> hits;
        hits.reserve(touches.size());
        for (const Touch& touch : touches) {
            const bool is_inside = touch.distance < 0;
            hits.push_back({touch.collider, is_inside ? start.position : touch.point,
                            is_inside ? Vec(0) : touch.normal, touch.alpha, tree_[touch.collider].owner});
        }
        return hits;
    }

    bool passes(Entity collider, const HitFilter& filter) const {
        const Node* node = find_collider(collider);
        return node && (node->collider->category_bits & filter.mask_bits) != 0 &&
               (filter.sensors || !node->collider->sensor) && collider != filter.ignore &&
               node->owner != filter.ignore;
    }

    /// Null unless the solver has the collider, and neither it nor its body has gone since.
    const Node* find_collider(Entity entity) const {
        const Node* node = tree_.find(entity);
        return node && node->collider && tree_.find(node->owner) ? node : nullptr;
    }

    /// Where the solver has a collider.
    Transform pose_of(const Node& collider) const {
        const Transform& body = tree_[collider.owner].pose;
        return compose(Transform{body.position, body.rotation}, collider.placement);
    }

    bool may_meet(const Node& a, const Node& b) const {
        return a.owner != b.owner && filters_agree(*a.collider, *b.collider);
    }

    /// False where a one-way collider lets the toucher through.
    bool is_solid_at(const Touch& touch) const {
        const Node& node = tree_[touch.collider];
        if (!is_one_way(node)) return true;
        const Transform pose = pose_of(node);
        const Vec up = turn(pose.rotation, upward<Vec>() * signs_of(pose.scale));
        return touch.distance >= 0 && dot(touch.normal, up) > ONE_WAY_COSINE;
    }

    static bool is_one_way(const Node& node) {
        if constexpr (requires { node.collider->one_way; })
            return node.collider->one_way;
        else
            return false;
    }

    void add_contact(Entity own, Entity other, std::vector<BasicContact<Vec>>& found) const {
        const Node* first = find_collider(own);
        const Node* second = find_collider(other);
        if (first && second) found.push_back(contact(*first, *second));
    }

    /// Appends the contacts of a kinematic body's collider that solvers do not look for: those with sensors,
    /// and a character's with everything.
    void probe_contacts(const Node& own, std::vector<ContactChange<Vec>>& found) const {
        if (is_hollow<Space>(own.collider->shape)) return;
        const auto is_sensed = [&](Entity other) {
            return own.collider->sensor || tree_[other].collider->sensor;
        };
        const auto sees = [&](Entity entity) {
            const Node& other = tree_[entity];
            if (!may_meet(own, other)) return false;
            return own.is_character || (is_sensed(entity) && !tree_[other.owner].has_body(BodyType::Dynamic));
        };
        const float gap = own.is_character ? 2 * Rules<Space>::SKIN : 0;
        for (const Touch& touch : solver_.sweep({own.collider->shape, pose_of(own), {}, gap, sees})) {
            if (is_sensed(touch.collider)) {
                if (touch.distance < 0) found.push_back({own.entity, touch.collider, true, touch.point});
            } else if (is_solid_at(touch)) {
                found.push_back({own.entity, touch.collider, true, touch.point, -touch.normal});
            }
        }
    }

private:
    std::vector<Touch> touches_of(const Probe<Space>& probe) const {
        if (length(probe.translation) == 0) return solver_.sweep(probe);
        if (probe.shape != point()) return Casts<Space>(solver_).shape(probe);
        std::vector<Touch> touches = Casts<Space>(solver_).ray(probe);
        for (Touch& touch : touches)
            if (is_hollow<Space>(tree_[touch.collider].collider->shape))
                touch.point = Casts<Space>::on_hollow(touch);
        return touches;
    }

    /// Where two colliders that touch are nearest.
    BasicContact<Vec> contact(const Node& own, const Node& other) const {
        const bool is_swapped = is_hollow<Space>(own.collider->shape);
        const Node& moving = is_swapped ? other : own;
        const Entity fixed = is_swapped ? own.entity : other.entity;
        const auto sees = [&](Entity entity) { return entity == fixed; };
        // Wide enough for a body that has just bounced away, and whose end event is due.
        const Probe<Space> probe{
            moving.collider->shape, pose_of(moving), {}, Rules<Space>::LONGEST_GLIDE, sees};
        const std::vector<Touch> touches =
            is_hollow<Space>(probe.shape) ? std::vector<Touch>() : solver_.sweep(probe);
        if (touches.empty()) return {other.entity, pose_of(own).position, {}, other.owner, own.entity};
        const Touch& nearest = *std::ranges::min_element(touches, {}, &Touch::distance);
        return {other.entity, nearest.point, is_swapped ? nearest.normal : -nearest.normal, other.owner,
                own.entity};
    }

    const Tree<Space>& tree_;
    const Solver<Space>& solver_;
};

} // namespace keel::physics
