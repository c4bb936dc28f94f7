#include "bullet_broad_phase.hpp"
#include "bullet_contacts.hpp"
#include "bullet_dynamics.hpp"
#include "bullet_saved_world.hpp"
#include "physics/by_entity.hpp"
#include "physics/erase_unordered.hpp"

#include <algorithm>

namespace keel::physics::bullet {
namespace {

/// Seconds. The rest of a longer tick is dropped, so that a slow one cannot cause a slower one.
constexpr btScalar LONGEST_TICK = 1.0 / 24;
/// Metres around each shape's bounds, within which contacts are looked for.
constexpr btScalar CONTACT_RANGE = 0.02;

struct BulletState final : SolverState {
    std::size_t bytes() const override {
        return bodies.bytes() + pairs.bytes() + std::span(joints).size_bytes() + std::span(log).size_bytes();
    }

    SavedBodies bodies;
    SavedPairs pairs;
    /// In the solver's order. A joint keeps nothing from one step to the next.
    std::vector<std::pair<Entity, Link<Space3D>>> joints;
    std::vector<ContactChange<Vec3>> log;
    BroadPhase::Cleanup cleanup;
    btVector3 gravity{0, 0, 0};
    btScalar usual_substep = 0;
    btScalar lookahead = 0;
};

class BulletSolver final : public Solver<Space3D> {
public:
    BulletSolver(std::shared_ptr<ShapeCache> cache, int substeps)
        : cache_(std::move(cache)), usual_substep_(1.0 / (60 * substeps)) {
        ground_.setActivationState(ISLAND_SLEEPING);
    }

    /// Memory may have run out in the middle of any call.
    ~BulletSolver() override {
        pairs_.drop_all(narrow_phase_);
        for (const auto& shape : slots_.records)
            if (shape && shape->proxy) broad_phase_.remove(shape->proxy);
    }

    std::size_t size() const override { return size_; }

    void set_gravity(Vec3 gravity) override {
        gravity_ = to_bullet(gravity);
        for (int i = 0; i < dynamics_.size(); ++i) {
            if (dynamics_[i].is_dynamic()) dynamics_[i].setGravity(gravity_ * dynamics_[i].gravity_scale);
            wake(dynamics_[i]);
        }
    }

    void add_body(Entity entity, BodyType type, const Transform3D& pose) override {
        BodyRecord& body = bodies_.add(entity, entity);
        set_pose(body, pose);
        ++size_;
        body.setActivationState(ISLAND_SLEEPING);
        if (type == BodyType::Static) return;
        body.setCollisionFlags(type == BodyType::Dynamic ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
        dynamics_.add(body);
    }

    void remove_body(Entity entity) override {
        BodyRecord& body = bodies_[entity];
        while (!body.joints.empty()) remove_joint(*body.joints.begin());
        --size_;
        if (!body.isStaticObject()) dynamics_.remove(body);
        body.entity = {};
        removed_bodies_.push_back(bodies_.take(entity));
    }

    void configure(Entity entity, const RigidBody3D& settings) override {
        BodyRecord& body = bodies_[entity];
        // They are summed and paired in this order, which must not depend on when each came.
        std::ranges::sort(body.shapes, {}, &ShapeRecord::entity);
        for (std::size_t i = 0; i < body.shapes.size(); ++i) body.shapes[i]->index_in_body = i;
        if (body.is_dynamic()) {
            set_mass(body, settings);
            body.gravity_scale = settings.gravity_scale;
            body.setGravity(gravity_ * body.gravity_scale);
            body.setDamping(-std::expm1(-btScalar{settings.damping}),
                            -std::expm1(-btScalar{settings.angular_damping}));
            body.is_continuous = settings.continuous;
            body.forceActivationState(settings.can_sleep ? ACTIVE_TAG : DISABLE_DEACTIVATION);
        }
        set_velocity(entity, settings.velocity, settings.angular_velocity);
    }

    void place(Entity entity, const Transform3D& pose) override {
        BodyRecord& body = bodies_[entity];
        for (const ShapeRecord* shape : body.shapes) wake_around(*shape);
        set_pose(body, pose);
        update_bounds(body);
        for (const ShapeRecord* shape : body.shapes) wake_around(*shape);
        wake(body);
        for (const Entity joint : body.joints) wake_both(*joints_[joint].constraint);
    }

    void set_velocity(Entity entity, Vec3 velocity, Vec3 angular_velocity) override {
        BodyRecord& body = bodies_[entity];
        if (body.isStaticObject()) return;
        const bool is_locked = body.is_dynamic() && body.getInvInertiaDiagLocal().isZero();
        body.setLinearVelocity(to_bullet(velocity));
        body.setAngularVelocity(to_bullet(is_locked ? Vec3(0) : angular_velocity));
        if (body.isKinematicObject()) {
            const bool is_driven = velocity != Vec3(0) || angular_velocity != Vec3(0);
            body.forceActivationState(is_driven ? DISABLE_DEACTIVATION : ISLAND_SLEEPING);
            for (const Entity joint : body.joints) wake_both(*joints_[joint].constraint);
        }
        update_bounds(body);
        wake(body);
    }

    void add_force(Entity entity, Vec3 force, Vec3 torque) override {
        BodyRecord& body = bodies_[entity];
        body.applyCentralForce(to_bullet(force));
        body.applyTorque(to_bullet(torque));
        wake(body);
    }

    void wake(Entity entity) override { wake(bodies_[entity]); }

    bool is_sleeping(Entity entity) const override { return !bodies_[entity].isActive(); }
    Vec3 centre_of_mass(Entity entity) const override {
        return from_bullet(bodies_[entity].getCenterOfMassPosition());
    }
    Vec3 spin_from(Entity entity, Vec3 impulse) const override {
        return from_bullet(bodies_[entity].getInvInertiaTensorWorld() * to_bullet(impulse));
    }

    void add_shape(Entity collider, Entity owner, const Collider3D& settings,
                   const Transform3D& placement) override {
        BodyRecord& body = bodies_[owner];
        if (slots_.unused.empty()) {
            slots_.unused.push_back(static_cast<int>(slots_.records.size()));
            slots_.records.emplace_back();
        }
        const int slot = slots_.unused.back();
        slots_.unused.pop_back();
        auto& shape = slots_.records[static_cast<std::size_t>(slot)] = std::make_unique<ShapeRecord>(
            ShapeRecord{collider, &body, settings.friction, settings.elasticity, settings.category_bits,
                        settings.mask_bits, settings.sensor, false,
                        Geometry(settings.shape, placement, body.is_dynamic(), cache_.get())});
        shape->pose = body.pose() * shape->geometry.frame;
        shape->proxy = broad_phase_.add(bounds_of(*shape), body, slot, static_cast<int>(collider.id()));
        shape->index_in_body = body.shapes.size();
        body.shapes.push_back(shape.get());
        ++size_;
        shapes_.add(collider, shape.get());
        unpaired_.push_back(shape->proxy);
        wake_around(*shape);
    }

    void remove_shape(Entity collider) override {
        ShapeRecord* shape = *shapes_.take(collider);
        wake_around(*shape);
        erase_unordered(shape->body->shapes, *shape, &ShapeRecord::index_in_body);
        --size_;
        shape->is_removed = true;
        removed_shapes_.push_back(shape);
    }

    void finish_shapes() override {
        purge();
        for (btDbvtProxy* proxy : std::exchange(unpaired_, {})) broad_phase_.find_pairs(*proxy);
    }

    void add_joint(Entity entity, const Link<Space3D>& link) override { wake_both(join(entity, link)); }

    void remove_joint(Entity entity) override {
        if (!joints_.find(entity)) return;
        const std::unique_ptr<JointRecord> record = joints_.take(entity);
        btTypedConstraint& joint = *record->constraint;
        joint_order_[static_cast<std::size_t>(joint.getUserConstraintId())] = joint_order_.back();
        joint_order_.pop_back();
        dynamics_.remove(joint);
        for (btRigidBody* end : {&joint.getRigidBodyA(), &joint.getRigidBodyB()})
            static_cast<BodyRecord*>(end)->joints.erase(entity);
        count(*record, -1);
        wake_both(joint);
    }

    void step(float dt, std::vector<Motion<Space3D>>& motions,
              std::vector<ContactChange<Vec3>>& changes) override {
        if (std::exchange(may_have_unused_shapes_, false)) cache_->prune();
        broad_phase_.tidy();
        const btScalar time = std::min<btScalar>(dt, LONGEST_TICK);
        const int substeps = std::max(static_cast<int>(std::lround(time / usual_substep_)), 1);
        look_ahead(time / substeps);
        for (BodyRecord* body : awake_) body->applyGravity();
        // With nothing awake a step changes nothing, but Bullet would still visit every body.
        for (int i = 0; i < substeps && !awake_.empty(); ++i) substep(time / substeps);

        for (BodyRecord* body : awake_) {
            const btTransform pose = body->pose();
            const btQuaternion q = pose.getRotation();
            const Vec4 rotation(q.x(), q.y(), q.z(), q.w());
            motions.push_back({body->entity, from_bullet(pose.getOrigin()), Quat(rotation.w, Vec3(rotation)),
                               from_bullet(body->getLinearVelocity()),
                               from_bullet(body->getAngularVelocity())});
            body->clearForces();
            body->is_listed = body->isActive();
        }
        std::erase_if(awake_, [](const BodyRecord* body) { return !body->is_listed; });
        changes.insert(changes.end(), log_.begin(), log_.end());
        log_.clear();
    }

    std::vector<Touch<Vec3>> sweep(const Probe<Space3D>& probe) const override {
        const Geometry moving(probe.shape, probe.pose);
        Sweep way{*moving.convex(), moving.frame, to_bullet(probe.translation), probe.gap};
        std::vector<const ShapeRecord*> nearby;
        nearby.reserve(USUAL_NEIGHBOURS);
        broad_phase_.each_proxy_along(bounds_of(way), [&](const btDbvtProxy* proxy) {
            if (probe.sees(slots_[proxy].entity)) nearby.push_back(&slots_[proxy]);
        });
        // The order settles ties, so it must not be the tree's.
        std::ranges::sort(nearby, {}, &ShapeRecord::entity);
        std::vector<Touch<Vec3>> touches;
        for (const ShapeRecord* shape : nearby) {
            sweep_shape(way, *shape, [&](const Touch<Vec3>& touch, int /*triangle*/) {
                touches.push_back(touch);
                if (probe.nearest_only) way.reach = std::min<double>(way.reach, touch.alpha);
            });
        }
        return touches;
    }

    std::unique_ptr<const SolverState> save() const override {
        auto saved = std::make_unique<BulletState>();
        saved->bodies.save(dynamics_, saved->movable);
        saved->pairs.save(pairs_, narrow_phase_, slots_);
        for (const Entity joint : joint_order_) saved->joints.emplace_back(joint, joints_[joint].link);
        saved->log = log_;
        saved->cleanup = broad_phase_.cleanup();
        saved->gravity = gravity_;
        saved->usual_substep = usual_substep_;
        saved->lookahead = lookahead_;
        return saved;
    }

    bool can_restore(const SolverState& state) const override {
        return static_cast<const BulletState&>(state).usual_substep == usual_substep_;
    }

    void restore(const SolverState& state) override {
        const auto& saved = static_cast<const BulletState&>(state);
        while (!joint_order_.empty()) remove_joint(joint_order_.back());
        saved.bodies.restore(bodies_, dynamics_, broad_phase_);
        awake_.clear();
        for (int i = 0; i < dynamics_.size(); ++i)
            if (dynamics_[i].is_listed) awake_.push_back(&dynamics_[i]);
        for (const auto& [entity, link] : saved.joints) join(entity, link);
        saved.pairs.restore(pairs_, narrow_phase_, shapes_);
        log_ = saved.log;
        broad_phase_.set_cleanup(saved.cleanup);
        gravity_ = saved.gravity;
        lookahead_ = saved.lookahead;
    }

private:
    struct JointRecord {
        std::unique_ptr<btTypedConstraint> constraint;
        Link<Space3D> link;
    };

    static void set_pose(BodyRecord& body, const Transform3D& pose) {
        body.setCenterOfMassTransform(to_bullet(pose) * body.centre);
    }

    /// Wakes nothing.
    btTypedConstraint& join(Entity entity, const Link<Space3D>& link) {
        BodyRecord& body = bodies_[link.body];
        BodyRecord& other = link.other ? bodies_[link.other] : ground_;
        btTypedConstraint& joint =
            *joints_.add(entity, JointRecord{make_joint(link, body, other), link}).constraint;
        joint_order_.push_back(entity);
        dynamics_.add(joint);
        body.joints.insert(entity);
        other.joints.insert(entity);
        count(joints_[entity], 1);
        return joint;
    }

    /// Counts a joint in or out of what its bodies know of it.
    static void count(const JointRecord& joint, int change) {
        auto* a = static_cast<BodyRecord*>(&joint.constraint->getRigidBodyA());
        auto* b = static_cast<BodyRecord*>(&joint.constraint->getRigidBodyB());
        const bool holds_axis = joint.constraint->getConstraintType() == D6_SPRING_2_CONSTRAINT_TYPE;
        for (const auto& [own, other] : {std::pair(a, b), std::pair(b, a)}) {
            if (holds_axis && !other->is_dynamic()) own->bearings += change;
            if (joint.link.collide) continue;
            own->kept_apart[other] += change;
            if (own->kept_apart[other] == 0) own->kept_apart.erase(other);
        }
    }

    void substep(btScalar time) {
        dynamics_.internalSingleStepSimulation(time);
        narrow_phase_.collect_impulses();
        for (int i = 0; i < dynamics_.size(); ++i) {
            BodyRecord& body = dynamics_[i];
            if (!body.isActive()) continue;
            if (!body.is_listed) {
                list(body);
                body.applyGravity();
            }
            update_bounds(body);
        }
    }

    /// A tick is cut into whole substeps, so they may be up to half as long again as usual, and bounds must
    /// reach that far. The allowance is for the rounding of `dt`.
    void look_ahead(btScalar substep) {
        if (substep <= lookahead_ * (1 + 1e-6)) return;
        lookahead_ = substep;
        for (const BodyRecord* body : awake_) update_bounds(*body);
    }

    /// They include the coming substep's move, so that a fast body is paired with what it will strike.
    btDbvtVolume bounds_of(const ShapeRecord& shape) const {
        btVector3 low;
        btVector3 high;
        shape.geometry.shape->getAabb(shape.pose, low, high);
        btDbvtVolume bounds = btDbvtVolume::FromMM(low, high);
        bounds.Expand({CONTACT_RANGE, CONTACT_RANGE, CONTACT_RANGE});
        bounds.SignedExpand(shape.body->getLinearVelocity() * lookahead_);
        return bounds;
    }

    static SweptBox bounds_of(const Sweep& way) {
        btVector3 low;
        btVector3 high;
        way.shape.getAabb(way.start, low, high);
        const btVector3 gap(way.gap, way.gap, way.gap);
        return {low - gap, high + gap, way.translation};
    }

    void update_bounds(const BodyRecord& body) {
        const btTransform pose = body.pose();
        for (ShapeRecord* shape : body.shapes) {
            shape->pose = pose * shape->geometry.frame;
            broad_phase_.move(*shape->proxy, bounds_of(*shape));
        }
    }

    void list(BodyRecord& body) {
        if (!std::exchange(body.is_listed, true)) awake_.push_back(&body);
    }

    void wake(BodyRecord& body) {
        body.activate();
        if (body.isActive()) list(body);
    }

    void wake_both(btTypedConstraint& joint) {
        wake(static_cast<BodyRecord&>(joint.getRigidBodyA()));
        wake(static_cast<BodyRecord&>(joint.getRigidBodyB()));
    }

    void wake_around(const ShapeRecord& shape) {
        ProxyVisitor visitor([&](const btDbvtProxy* proxy) {
            if (filters_agree(shape, slots_[proxy])) wake(*slots_[proxy].body);
        });
        const btDbvt& tree = broad_phase_.moving();
        tree.collideTV(tree.m_root, btDbvtVolume::FromMM(shape.proxy->m_aabbMin, shape.proxy->m_aabbMax),
                       visitor);
    }

    /// Frees what was removed in this batch.
    void purge() {
        if (!removed_shapes_.empty()) {
            pairs_.drop_removed(narrow_phase_);
            may_have_unused_shapes_ = true;
        }
        for (const ShapeRecord* shape : std::exchange(removed_shapes_, {})) {
            const int slot = shape->proxy->m_collisionFilterGroup;
            broad_phase_.remove(shape->proxy);
            slots_.records[static_cast<std::size_t>(slot)].reset();
            slots_.unused.push_back(slot);
        }
        if (!removed_bodies_.empty())
            std::erase_if(awake_, [](const BodyRecord* body) { return !body->entity; });
        removed_bodies_.clear();
    }

    std::shared_ptr<ShapeCache> cache_;
    /// In seconds.
    btScalar usual_substep_;
    /// The longest substep so far.
    btScalar lookahead_ = usual_substep_;
    bool may_have_unused_shapes_ = true;
    std::size_t size_ = 0;
    btVector3 gravity_{0, 0, 0};
    BodyRecord ground_{NULL_ENTITY};
    ByEntity<BodyRecord> bodies_;
    ShapeSlots slots_;
    ByEntity<ShapeRecord*> shapes_;
    ByEntity<JointRecord> joints_;
    /// Their entities, in the order that Bullet has them.
    std::vector<Entity> joint_order_;
    std::vector<BodyRecord*> awake_;
    std::vector<btDbvtProxy*> unpaired_;
    std::vector<ShapeRecord*> removed_shapes_;
    std::vector<std::unique_ptr<BodyRecord>> removed_bodies_;
    std::vector<ContactChange<Vec3>> log_;

    btDefaultCollisionConfiguration configuration_;
    NarrowPhase narrow_phase_{configuration_, slots_, log_};
    PairCache pairs_{slots_, log_};
    BroadPhase broad_phase_{pairs_};
    Dynamics dynamics_{narrow_phase_, broad_phase_, configuration_};
};

} // namespace
} // namespace keel::physics::bullet

std::function<std::unique_ptr<keel::physics::Solver<keel::physics::Space3D>>()>
keel::physics::solver_factory_3d(int substeps) {
    return [cache = std::make_shared<bullet::ShapeCache>(), substeps] {
        return std::make_unique<bullet::BulletSolver>(cache, substeps);
    };
}

std::string keel::physics::solver_name_3d() {
    return "Bullet " + std::to_string(btGetVersion());
}
