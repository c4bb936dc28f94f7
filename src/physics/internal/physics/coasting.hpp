// Solvers take any slow body to be at rest. One that nothing touches, holds or damps is not.
#pragma once

#include "physics/bodies.hpp"
#include "physics/joints.hpp"
#include "physics/touching.hpp"

#include <algorithm>

namespace keel::physics {

template <class Space>
class Coasting {
public:
    Coasting(const Tree<Space>& tree, Solver<Space>& solver) : tree_(tree), solver_(solver) {}

    /// After a step, once its contacts are known.
    void keep_awake(const Bodies<Space>& bodies, const Joints<Space>& joints, const Touching& touching,
                    float dt) {
        // Seconds: well within the half second that a body waits before it sleeps.
        constexpr float INTERVAL = 0.2F;
        waited_ += dt;
        if (waited_ < INTERVAL) return;
        waited_ = 0;
        const std::vector<Entity> held = joints.held_bodies();
        for (const Motion<Space>& motion : bodies.motions()) {
            const Node<Space>& node = tree_[motion.body];
            if (has_undamped_motion(node) && !std::ranges::binary_search(held, node.entity) &&
                !touches_solid(node, touching))
                solver_.wake(node.entity);
        }
    }

    /// For a snapshot.
    float save() const { return waited_; }
    void restore(float waited) { waited_ = waited; }

private:
    static bool has_undamped_motion(const Node<Space>& node) {
        if (!node.has_body(BodyType::Dynamic)) return false;
        const auto& body = *node.body;
        return (body.damping == 0 && body.velocity != typename Space::Vec(0)) ||
               (body.angular_damping == 0 && body.angular_velocity != typename Space::Spin(0));
    }

    bool touches_solid(const Node<Space>& body, const Touching& touching) const {
        const auto is_solid = [&](Entity entity) {
            const Node<Space>* node = tree_.find(entity);
            return node && node->collider && !node->collider->sensor;
        };
        return std::ranges::any_of(body.shapes, [&](Entity own) {
            return is_solid(own) && std::ranges::any_of(touching.others_of(own), is_solid);
        });
    }

    const Tree<Space>& tree_;
    Solver<Space>& solver_;
    float waited_ = 0;
};

} // namespace keel::physics
