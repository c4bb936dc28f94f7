// Keeps the solver's bodies and shapes in step with the tree, in both directions.
#pragma once

#include "physics/tree.hpp"

#include <keel/physics/physics.hpp>

#include <chrono>
#include <cmath>

namespace keel::physics {

template <class Space>
class Bodies {
public:
    using Vec = typename Space::Vec;
    using Transform = typename Space::Transform;
    using RigidBody = typename Space::RigidBody;
    using Node = physics::Node<Space>;

    /// For a snapshot.
    struct Saved {
        std::uint64_t tick = 0;
        float dt = 0;
        std::size_t sensors = 0;
        std::set<Entity> kinematic{};
        std::set<Entity> gliding{};
        std::set<Entity> shifted{};
    };

    Bodies(Tree<Space>& tree, Solver<Space>& solver, PhysicsStats& stats)
        : tree_(tree), solver_(solver), stats_(stats) {}

    const std::set<Entity>& kinematic() const { return kinematic_; }
    /// Of the bodies that were awake in the last step.
    const std::vector<Motion<Space>>& motions() const { return motions_; }
    std::chrono::nanoseconds solver_time() const { return solver_time_; }
    bool has_sensors() const { return sensors_ > 0; }
    /// A step has given a body numbers that are not finite, which may have spread to the static ones.
    bool has_diverged() const { return has_diverged_; }

    /// Tells the solver what the tree has read. If it throws, it has told it nothing.
    void tell_solver() {
        const std::vector<Node*> stale = tree_.stale();
        for (Node* node : stale) check_shape_suits_body(*node);

        for (const auto& node : tree_.retired()) remove_shape(*node);
        remove_bodies(stale);
        for (Node* node : stale) update_body(*node);
        for (Node* node : stale) update_shape(*node);
        solver_.finish_shapes();

        std::ranges::sort(unconfigured_);
        unconfigured_.erase(std::ranges::unique(unconfigured_).begin(), unconfigured_.end());
        for (const Entity entity : unconfigured_) {
            Node* node = tree_.find(entity);
            if (!node || !node->body) continue;
            tidy_shapes(*node);
            solver_.configure(entity, *node->body);
            node->revision = ++stats_.edits;
            tree_.note_edit(*node);
        }
        unconfigured_.clear();
        tree_.settle();
    }

    /// Makes this tick's move of a body a jump, which carries nothing.
    void forget_move(Entity entity) {
        Node* node = tree_.find(entity);
        if (!node) return;
        tree_.note_edit(*node);
        node->pose_before = node->pose;
    }

    /// How far this tick has taken a point of a body.
    Vec carried(const Node& body, Vec point) const {
        if (body.moved_in != tick_ || is_jump(body, length(body.body->velocity) * dt_)) return {};
        return to_world(body.pose, to_local(body.pose_before, point)) - point;
    }

    void step(float dt, std::vector<ContactChange<Vec>>& changes) {
        dt_ = dt;
        start_glides(dt);
        start_shifts();
        motions_.clear();
        const auto start = std::chrono::steady_clock::now();
        solver_.step(dt, motions_, changes);
        solver_time_ = std::chrono::steady_clock::now() - start;
        stats_.awake = motions_.size();
        for (const Motion<Space>& motion : motions_) take(motion);
        for (const Entity entity : gliding_) {
            const Node& node = tree_[entity];
            solver_.place(entity, node.pose);
            solver_.set_velocity(entity, node.body->velocity, node.body->angular_velocity);
        }
        gliding_.clear();
        for (const Entity entity : shifted_) solver_.set_shift(entity, {}, {});
        shifted_.clear();
        write_nested();
    }

    /// For a body that the bridge itself moves.
    void move(Node& node, Vec position) {
        if (position == node.pose.position) return;
        note_move(node);
        node.pose.position = position;
        solver_.place(node.entity, node.pose);
        write(node);
        write_nested();
    }

    void end_tick() { ++tick_; }

    Saved save() const { return {tick_, dt_, sensors_, kinematic_, gliding_, shifted_}; }
    void restore(const Saved& saved) {
        tick_ = saved.tick;
        dt_ = saved.dt;
        sensors_ = saved.sensors;
        kinematic_ = saved.kinematic;
        gliding_ = saved.gliding;
        shifted_ = saved.shifted;
    }

private:
    void check_shape_suits_body(Node& node) const {
        if (!node.collider || !is_hollow<Space>(node.collider->shape)) return;
        const Node& owner = tree_.owner_of(node);
        if (node.is_character || (owner.rigid_body && owner.rigid_body->type == BodyType::Dynamic)) {
            Checker(type_name<typename Space::Collider>(), node.entity)
                .fail("shape", "has no inside, so it cannot be on a dynamic body or a character");
        }
    }

    std::optional<RigidBody> wanted_body(Node& node) const {
        if (node.rigid_body) return node.rigid_body;
        if (node.is_character) return RigidBody{.type = BodyType::Kinematic};
        if (node.collider && &tree_.owner_of(node) == &node) return RigidBody{.type = BodyType::Static};
        return std::nullopt;
    }

    /// By ascending id, since the order shows in a solver's lists, and that of the tree's reading is not
    /// fixed.
    void remove_bodies(const std::vector<Node*>& stale) {
        std::vector<Node*> unwanted;
        for (const auto& node : tree_.retired())
            if (node->body) unwanted.push_back(node.get());
        for (Node* node : stale) {
            if (!node->body) continue;
            const std::optional<RigidBody> wanted = wanted_body(*node);
            if (!wanted || !node->has_body(wanted->type)) unwanted.push_back(node);
        }
        std::ranges::sort(unwanted, {}, &Node::entity);
        for (Node* node : unwanted) remove_body(*node);
    }

    void update_body(Node& node) {
        const std::optional<RigidBody> wanted = wanted_body(node);
        if (!wanted) return;
        if (!node.body) return add_body(node, *wanted);

        if (node.is_displaced) place(node, tree_.world_of(node));
        if (wanted->velocity != node.body->velocity ||
            wanted->angular_velocity != node.body->angular_velocity) {
            node.body->velocity = wanted->velocity;
            node.body->angular_velocity = wanted->angular_velocity;
            solver_.set_velocity(node.entity, wanted->velocity, wanted->angular_velocity);
            ++stats_.edits;
        }
        if (wanted != node.body) unconfigured_.push_back(node.entity);
        node.body = wanted;
    }

    void add_body(Node& node, const RigidBody& body) {
        node.body = body;
        node.pose_before = node.pose = tree_.world_of(node);
        node.moved_in = tick_;
        solver_.add_body(node.entity, body.type, node.pose);
        unconfigured_.push_back(node.entity);
        if (body.type == BodyType::Kinematic) kinematic_.insert(node.entity);
        ++stats_.bodies;
    }

    void remove_body(Node& node) {
        for (const Entity shape : std::exchange(node.shapes, {}))
            if (is_shape_of(node, shape)) remove_shape(tree_[shape]);
        solver_.remove_body(node.entity);
        node.body.reset();
        kinematic_.erase(node.entity);
        --stats_.bodies;
        ++stats_.edits;
    }

    void place(Node& node, const Transform& pose) {
        if (pose == node.pose) return;
        if (node.has_body(BodyType::Kinematic)) gliding_.insert(node.entity);
        if (node.has_body(BodyType::Static)) shifted_.insert(node.entity);
        if (pose.scale != node.pose.scale) unconfigured_.push_back(node.entity);
        note_move(node);
        node.pose = pose;
        solver_.place(node.entity, pose);
        ++stats_.edits;
    }

    void update_shape(Node& node) {
        const bool is_edited = std::exchange(node.is_collider_edited, false);
        if (!node.collider) return remove_shape(node);
        if (!is_edited && !node.is_displaced && node.owner) return;

        Node& owner = tree_.owner_of(node);
        Transform frame = tree_.relative(node, owner.entity, {.scale = owner.pose.scale});
        if (node.collider->ignore_scale) frame.scale = Vec(1);
        const Transform placement = compose(frame, Transform{node.collider->offset, node.collider->rotation});
        if (!is_edited && node.owner == owner.entity && node.placement == placement) return;
        remove_shape(node);
        node.owner = owner.entity;
        node.placement = placement;
        solver_.add_shape(node.entity, owner.entity, *node.collider, placement);
        owner.shapes.push_back(node.entity);
        unconfigured_.push_back(owner.entity);
        node.is_solver_sensor = node.collider->sensor;
        if (node.is_solver_sensor) ++sensors_;
        ++stats_.colliders;
    }

    void remove_shape(Node& node) {
        if (!node.owner) return;
        solver_.remove_shape(node.entity);
        unconfigured_.push_back(std::exchange(node.owner, {}));
        if (std::exchange(node.is_solver_sensor, false)) --sensors_;
        tree_.note_edit(node);
        --stats_.colliders;
    }

    bool is_shape_of(const Node& body, Entity shape) const {
        const Node* collider = tree_.find(shape);
        return collider && collider->owner == body.entity;
    }

    /// Takes all the removed shapes off a body's list in one pass, and lists those that were remade once.
    void tidy_shapes(Node& body) const {
        std::erase_if(body.shapes, [&](Entity shape) { return !is_shape_of(body, shape); });
        std::ranges::sort(body.shapes);
        body.shapes.erase(std::ranges::unique(body.shapes).begin(), body.shapes.end());
    }

    void note_move(Node& node) const {
        if (std::exchange(node.moved_in, tick_) != tick_) node.pose_before = node.pose;
    }

    /// `driven` is how far its velocity has taken it, which is never a jump.
    static bool is_jump(const Node& body, float driven = 0) {
        return distance(body.pose_before.position, body.pose.position) >
                   Rules<Space>::LONGEST_GLIDE + driven ||
               length(spin_between(body.pose_before.rotation, body.pose.rotation)) > PI / 4;
    }

    /// A kinematic body whose transform was written goes back, and makes the move at speed, so that it pushes
    /// and carries as one with a velocity does.
    void start_glides(float dt) {
        std::erase_if(gliding_, [&](Entity entity) {
            const Node* node = tree_.find(entity);
            return !node || !node->has_body(BodyType::Kinematic) || node->is_character || is_jump(*node);
        });
        for (const Entity entity : gliding_) {
            const Node& node = tree_[entity];
            const Transform& from = node.pose_before;
            solver_.place(entity, from);
            solver_.set_velocity(entity, node.body->velocity + (node.pose.position - from.position) / dt,
                                 node.body->angular_velocity +
                                     spin_between(from.rotation, node.pose.rotation) / dt);
        }
    }

    /// A static body whose transform was written is there already, and has no velocity to show for it.
    void start_shifts() {
        std::erase_if(shifted_, [&](Entity entity) {
            const Node* node = tree_.find(entity);
            return !node || !node->has_body(BodyType::Static) || is_jump(*node);
        });
        for (const Entity entity : shifted_) {
            const Node& node = tree_[entity];
            solver_.set_shift(entity, node.pose.position - node.pose_before.position,
                              spin_between(node.pose_before.rotation, node.pose.rotation));
        }
    }

    void take(const Motion<Space>& motion) {
        if (!std::isfinite(dot(motion.position, motion.velocity))) has_diverged_ = true;
        Node& node = tree_[motion.body];
        RigidBody& body = *node.body;
        const bool is_dynamic = body.type == BodyType::Dynamic;
        // What a game wrote stays exact where no velocity has changed it.
        const bool moves = is_dynamic || body.velocity != Vec(0);
        const bool turns = is_dynamic || body.angular_velocity != typename Space::Spin(0);
        if (!moves && !turns) return;
        note_move(node);
        if (moves) node.pose.position = motion.position;
        if (turns) node.pose.rotation = motion.rotation;
        if (is_dynamic) {
            body.velocity = motion.velocity;
            body.angular_velocity = motion.angular_velocity;
        }
        write(node);
    }

    void write(Node& node) {
        if (node.parent)
            nested_.emplace_back(tree_.depth_of(node), &node);
        else
            tree_.write(node);
        leave_descendants(node);
    }

    /// Under a body that moved, dynamic bodies keep their places in the world, and other bodies follow it.
    void leave_descendants(const Node& moved) {
        for (const Entity entity : moved.children) {
            Node& child = tree_[entity];
            if (child.has_body(BodyType::Dynamic)) {
                nested_.emplace_back(tree_.depth_of(child), &child);
                continue;
            }
            if (child.body) followers_.push_back(&child);
            leave_descendants(child);
        }
    }

    /// A local transform depends on those above it, so they go first.
    void write_nested() {
        std::ranges::stable_sort(nested_, {}, &std::pair<int, Node*>::first);
        for (const auto& [depth, node] : nested_) tree_.write(*node);
        for (Node* node : followers_) tree_.displace(*node);
        nested_.clear();
        followers_.clear();
    }

    Tree<Space>& tree_;
    Solver<Space>& solver_;
    PhysicsStats& stats_;
    std::uint64_t tick_ = 1;
    float dt_ = 0;
    std::chrono::nanoseconds solver_time_{};
    bool has_diverged_ = false;
    std::size_t sensors_ = 0;
    std::set<Entity> kinematic_;
    std::set<Entity> gliding_;
    std::set<Entity> shifted_;
    std::vector<Entity> unconfigured_;
    std::vector<Motion<Space>> motions_;
    /// With their depths.
    std::vector<std::pair<int, Node*>> nested_;
    std::vector<Node*> followers_;
};

} // namespace keel::physics
