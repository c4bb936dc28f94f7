#include "box2d3/contacts.hpp"
#include "box2d3/sensors.hpp"
#include "box2d3/tasks.hpp"
#include "mass.hpp"
#include "physics/by_entity.hpp"
#include "physics/erase_unordered.hpp"
#include "physics/frames.hpp"

#include <keel/core/error.hpp>

#include <algorithm>
#include <mutex>
#include <span>

namespace keel::physics::box2d {
namespace {

/// Metres a second.
constexpr float SLEEPING_SPEED = 0.02F;
/// With fewer awake bodies, waking threads costs more than it gains.
constexpr int FEWEST_FOR_THREADS = 200;
/// Radians a step. Box2D takes a contact to turn with its body, so a ball that rolls further sinks and slows.
constexpr float MOST_ROLL = 0.75F;
constexpr int MOST_STEPS = 100;

/// Box2D keeps its worlds in one table, and does not lock it.
std::mutex& world_table_mutex() {
    static std::mutex mutex;
    return mutex;
}

class Box2DSolver final : public Solver<Space2D> {
public:
    explicit Box2DSolver(const Physics2DOptions& options) : units_{options.pixels_per_meter} {
        b2WorldDef definition = b2DefaultWorldDef();
        definition.gravity = {};
        definition.maximumLinearSpeed = units_.in(options.max_speed);
        definition.restitutionThreshold = SLOWEST_BOUNCE;
        definition.frictionCallback =
            definition.restitutionCallback = [](float a, int, float b, int) { return a * b; };
        tasks_.attach(definition);
        {
            const std::scoped_lock lock(world_table_mutex());
            world_ = b2CreateWorld(&definition);
        }
        if (B2_IS_NULL(world_)) throw Error("setup_physics_2d: Box2D allows only 128 worlds at a time");
        const auto pre_solve = [](b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* rules) {
            return static_cast<const ContactRules*>(rules)->is_solid(a, b, *manifold);
        };
        b2World_SetPreSolveCallback(world_, pre_solve, &rules_);
        const b2BodyDef fixed = b2DefaultBodyDef();
        ground_ = b2CreateBody(world_, &fixed);
    }

    ~Box2DSolver() override {
        const std::scoped_lock lock(world_table_mutex());
        b2DestroyWorld(world_);
    }

    void set_threads(int count) override { threads_ = count; }

    std::size_t size() const override { return size_; }
    /// It has no call that sets a contact's impulses or a body's wait for sleep, and its structs are private.
    std::string_view inexact_library() const override { return "Box2D 3.1"; }

    void set_gravity(Vec2 gravity) override {
        b2World_SetGravity(world_, units_.in(gravity));
        // The one call that wakes every body.
        b2World_EnableSleeping(world_, false);
        b2World_EnableSleeping(world_, true);
    }

    void add_body(Entity entity, BodyType type, const Transform2D& pose) override {
        BodyRecord& body = bodies_.add(entity, BodyRecord{entity, type});
        set_pose(body, pose);
        b2BodyDef definition = b2DefaultBodyDef();
        if (type != BodyType::Static) definition.type = body.is_dynamic() ? b2_dynamicBody : b2_kinematicBody;
        definition.position = body.pose.p;
        definition.rotation = body.pose.q;
        definition.sleepThreshold = SLEEPING_SPEED;
        // Or a small ball could not roll at the speed that it slides.
        definition.allowFastRotation = true;
        definition.userData = &body;
        body.id = b2CreateBody(world_, &definition);
        if (type == BodyType::Kinematic) ++kinematic_count_;
        ++size_;
    }

    void remove_body(Entity entity) override {
        const std::unique_ptr<BodyRecord> body = bodies_.take(entity);
        b2DestroyBody(body->id);
        if (body->type == BodyType::Kinematic) --kinematic_count_;
        --size_;
    }

    void configure(Entity entity, const RigidBody2D& settings) override {
        BodyRecord& body = bodies_[entity];
        if (body.type == BodyType::Static) return;
        // Box2D sees no motion in the spin of a body that has no shapes.
        body.can_sleep = settings.can_sleep && !body.shapes.empty();
        // For the extents, which decide what counts as fast.
        b2Body_ApplyMassFromShapes(body.id);
        if (body.is_dynamic()) {
            set_mass(body, settings);
            b2Body_SetLinearDamping(body.id, settings.damping);
            b2Body_SetAngularDamping(body.id, settings.angular_damping);
            b2Body_SetGravityScale(body.id, body.gravity_scale = settings.gravity_scale);
            b2Body_SetBullet(body.id, body.is_continuous = settings.continuous);
        }
        body.arm = 0;
        for (const ShapeRecord* shape : body.shapes)
            for (const ConvexPiece& piece : shape->pieces)
                for (const Vec2 point : piece.points)
                    body.arm = std::max(body.arm, b2Distance(units_.in(point), body.local_centre));
        set_velocity(entity, settings.velocity, settings.angular_velocity);
    }

    void place(Entity entity, const Transform2D& pose) override {
        BodyRecord& body = bodies_[entity];
        for (const ShapeRecord* shape : body.shapes) wake_around(*shape);
        set_pose(body, pose);
        body.swung += CONTACT_RANGE;
        b2Body_SetTransform(body.id, body.pose.p, body.pose.q);
        surfaces_.follow(body);
        for (const ShapeRecord* shape : body.shapes) wake_around(*shape);
        b2Body_SetAwake(body.id, true);
        std::vector<b2JointId> joints(static_cast<std::size_t>(b2Body_GetJointCount(body.id)));
        b2Body_GetJoints(body.id, joints.data(), static_cast<int>(joints.size()));
        for (const b2JointId joint : joints) b2Joint_WakeBodies(joint);
    }

    void set_velocity(Entity entity, Vec2 velocity, float angular_velocity) override {
        BodyRecord& body = bodies_[entity];
        if (body.type == BodyType::Static) return;
        // Box2D would put a slow platform to sleep.
        const bool is_driven = !body.is_dynamic() && (velocity != Vec2(0) || angular_velocity != 0);
        b2Body_EnableSleep(body.id, body.can_sleep && !is_driven);
        b2Body_SetAwake(body.id, true);
        b2Body_SetLinearVelocity(body.id, body.velocity = units_.in(velocity));
        b2Body_SetAngularVelocity(body.id,
                                  body.is_dynamic() && body.inverse_moment == 0 ? 0 : angular_velocity);
        if (body.inverse_moment > 0) fastest_roll_ = std::max(fastest_roll_, std::abs(angular_velocity));
        note_if_fast(body);
    }

    void set_shift(Entity entity, Vec2 shift, float turn) override {
        bodies_[entity].shift = units_.in(shift);
        bodies_[entity].shift_angle = turn;
    }

    void add_force(Entity entity, Vec2 force, float torque) override {
        forces_.push_back({bodies_[entity].id, units_.in(force), units_.in_squared(torque)});
    }

    void wake(Entity entity) override {
        // Nothing else restarts the wait of a body that is awake.
        const BodyRecord& body = bodies_[entity];
        b2Body_EnableSleep(body.id, false);
        kept_awake_.push_back(entity);
    }

    bool is_sleeping(Entity entity) const override { return !b2Body_IsAwake(bodies_[entity].id); }
    Vec2 centre_of_mass(Entity entity) const override { return units_.out(bodies_[entity].centre()); }
    float spin_from(Entity entity, float impulse) const override {
        return units_.in_squared(impulse) * bodies_[entity].inverse_moment;
    }

    void add_shape(Entity collider, Entity body, const Collider2D& settings,
                   const Transform2D& placement) override {
        ShapeRecord& shape =
            shapes_.add(collider, ShapeRecord{collider, &bodies_[body], settings.category_bits,
                                              settings.mask_bits, settings.elasticity, settings.sensor});
        shape.pieces = pieces_of(settings.shape, placement);
        if (settings.one_way) {
            const Vec2 up = turn(placement.rotation, {0, signs_of(placement.scale).y});
            shape.solid_side = b2Vec2{up.x, up.y};
        }
        add_parts(shape, settings.friction, units_);
        shape.index_in_body = shape.body->shapes.size();
        shape.body->shapes.push_back(&shape);
        size_ += shape.pieces.size();
        surfaces_.add(shape);
        if (shape.is_sensor) sensors_.add(shape);
        if (!shape.body->is_dynamic()) wake_around(shape);
    }

    void remove_shape(Entity collider) override {
        const std::unique_ptr<ShapeRecord> shape = shapes_.take(collider);
        surfaces_.remove(*shape);
        sensors_.remove(*shape);
        for (const Part& part : shape->parts) b2DestroyShape(part.id, false);
        erase_unordered(shape->body->shapes, *shape, &ShapeRecord::index_in_body);
        size_ -= shape->pieces.size();
    }

    void add_joint(Entity entity, const Link<Space2D>& link) override {
        const b2BodyId other = link.other ? bodies_[link.other].id : ground_;
        const b2JointId joint =
            joints_.add(entity, make_joint(world_, link, bodies_[link.body].id, other, units_));
        b2Joint_WakeBodies(joint);
        if (const auto motor = LimitedMotor::of(joint)) motors_.push_back(*motor);
    }

    void remove_joint(Entity entity) override {
        if (!joints_.find(entity)) return;
        const b2JointId joint = *joints_.take(entity);
        // It may have gone with its body.
        if (!b2Joint_IsValid(joint)) return;
        // Or Box2D would not look again at a pair that the joint kept apart.
        b2Joint_SetCollideConnected(joint, true);
        b2DestroyJoint(joint);
    }

    void step(float dt, std::vector<Motion<Space2D>>& motions,
              std::vector<ContactChange<Vec2>>& changes) override {
        std::erase_if(motors_, [](const LimitedMotor& motor) { return !b2Joint_IsValid(motor.joint); });
        const float needed = std::ceil(std::exchange(fastest_roll_, 0.0F) * dt / MOST_ROLL);
        const int steps = static_cast<int>(std::clamp<float>(needed, 1, MOST_STEPS));
        const std::ptrdiff_t first = std::ssize(motions);
        for (int i = 0; i < steps; ++i) advance_by(dt / static_cast<float>(steps), motions, changes);
        if (steps > 1) keep_latest(motions, first);
        forces_.clear();
        for (const Entity entity : std::exchange(kept_awake_, {})) {
            const BodyRecord* body = bodies_.find(entity);
            if (body && body->is_dynamic()) b2Body_EnableSleep(body->id, body->can_sleep);
        }
    }

    std::vector<Touch<Vec2>> sweep(const Probe<Space2D>& probe) const override {
        PieceSweep sweep(probe);
        const auto visit = [&](const Part& part) { sweep.meet(part.shape->entity, placed(part, units_)); };
        // Box2D would test its own shapes against a ray, and miss those that it starts in. Bounds along the
        // way leave the testing to the exact pieces.
        const float span = units_.in(std::min(std::abs(probe.translation.x), std::abs(probe.translation.y)));
        const int legs = static_cast<int>(std::clamp(span, 1.0F, 256.0F));
        const auto share = [&](int leg) { return static_cast<float>(leg) / static_cast<float>(legs); };
        b2AABB last{};
        for (int leg = 0; leg < legs && share(leg) <= sweep.reach(); ++leg) {
            const b2AABB bounds = units_.in(sweep.bounds(share(leg), share(leg + 1)));
            each_part_in(world_, bounds, ALL_SHAPES, [&](const Part& part) {
                if (leg == 0 || !overlap(b2Shape_GetAABB(part.id), last)) visit(part);
            });
            last = bounds;
        }
        return std::move(sweep).touches();
    }

private:
    struct Force {
        b2BodyId body{};
        b2Vec2 force{};
        float torque = 0;
    };

    void advance_by(float dt, std::vector<Motion<Space2D>>& motions,
                    std::vector<ContactChange<Vec2>>& changes) {
        for (const auto& [body, force, torque] : forces_) {
            b2Body_ApplyForceToCenter(body, force, true);
            b2Body_ApplyTorque(body, torque, true);
        }
        for (const LimitedMotor& motor : motors_) motor.aim(dt);
        tasks_.set_threads(b2World_GetAwakeBodyCount(world_) < FEWEST_FOR_THREADS ? 1 : threads_);
        rules_.start_step(dt, b2World_GetGravity(world_));
        const std::vector<b2BodyId> bullets = start_bullets(dt);
        b2World_Step(world_, dt, SUBSTEPS);
        for (const b2BodyId bullet : bullets) b2Body_SetBullet(bullet, false);

        const b2BodyEvents events = b2World_GetBodyEvents(world_);
        const std::span moves(events.moveEvents, static_cast<std::size_t>(events.moveCount));
        for (const b2BodyMoveEvent& move : moves) measure(move);
        rules_.finish_step(world_, changes);
        for (const b2BodyMoveEvent& move : moves) motions.push_back(take(move, dt));
        sensors_.report(world_, changes);
    }

    /// Of each body's motions, from `first` on.
    static void keep_latest(std::vector<Motion<Space2D>>& motions, std::ptrdiff_t first) {
        const std::ranges::subrange added(motions.begin() + first, motions.end());
        std::ranges::reverse(added);
        std::ranges::stable_sort(added, {}, &Motion<Space2D>::body);
        motions.erase(std::ranges::unique(added, {}, &Motion<Space2D>::body).begin(), motions.end());
    }

    static bool overlap(const b2AABB& a, const b2AABB& b) {
        return a.lowerBound.x <= b.upperBound.x && b.lowerBound.x <= a.upperBound.x &&
               a.lowerBound.y <= b.upperBound.y && b.lowerBound.y <= a.upperBound.y;
    }

    /// Box2D's own sine and cosine are rough.
    void set_pose(BodyRecord& body, const Transform2D& pose) const {
        const Vec2 x_axis = direction(pose.rotation);
        body.pose = {units_.in(pose.position), {x_axis.x, x_axis.y}};
        body.angle = body.turns.unwind(pose.rotation);
        body.last_centre = body.centre();
    }

    void set_mass(BodyRecord& body, const RigidBody2D& settings) const {
        MassSpread spread;
        for (const ShapeRecord* shape : body.shapes)
            for (const ConvexPiece& piece : shape->pieces) spread.add(piece, shape->is_sensor);
        const auto [centre, moment] = spread.result(settings);
        const float inertia =
            settings.lock_rotation ? 0 : std::max(units_.in_squared(moment), 1e-12F * settings.mass);
        body.local_centre = units_.in(centre);
        body.last_centre = body.centre();
        body.inverse_mass = 1 / settings.mass;
        body.inverse_moment = settings.lock_rotation ? 0 : 1 / inertia;
        b2Body_SetMassData(body.id, {settings.mass, body.local_centre, inertia});
    }

    void wake_around(const ShapeRecord& shape) const {
        for (const Part& own : shape.parts) {
            each_part_in(world_, b2Shape_GetAABB(own.id), DYNAMIC_SHAPES, [&](const Part& found) {
                if (filters_agree(shape, *found.shape)) b2Body_SetAwake(found.body().id, true);
            });
        }
    }

    /// Slower bodies are caught by the contacts that Box2D makes ahead of time.
    static bool is_fast(const BodyRecord& body) {
        constexpr float SPEED = CONTACT_RANGE / FIXED_DT;
        return body.is_dynamic() && b2LengthSquared(body.velocity) > SPEED * SPEED;
    }

    void note_if_fast(const BodyRecord& body) {
        if (is_fast(body) && !body.is_continuous) fast_.push_back(body.entity);
    }

    /// Box2D sweeps only bullets against kinematic bodies, so a fast body near one is a bullet for the step.
    std::vector<b2BodyId> start_bullets(float dt) {
        std::vector<b2BodyId> bullets;
        if (kinematic_count_ == 0) fast_.clear();
        for (const Entity entity : fast_) {
            const BodyRecord* body = bodies_.find(entity);
            if (!body || !body->is_dynamic() || body->is_continuous) continue;
            b2AABB bounds = b2Body_ComputeAABB(body->id);
            bounds.lowerBound += b2Min(dt * body->velocity, {});
            bounds.upperBound += b2Max(dt * body->velocity, {});
            each_part_in(world_, bounds, KINEMATIC_SHAPES, [&](const Part& found) {
                if (!found.shape->is_sensor) bullets.push_back(body->id);
            });
        }
        fast_.clear();
        for (const b2BodyId bullet : bullets) b2Body_SetBullet(bullet, true);
        return bullets;
    }

    /// Box2D stops a fast body short of what it will strike, but leaves it the whole step's gain in speed.
    static b2Vec2 true_velocity(const BodyRecord& before, float dt) {
        const b2Vec2 velocity = b2Body_GetLinearVelocity(before.id);
        if (!is_fast(before)) return velocity;
        constexpr float MEAN_SUBSTEP = (SUBSTEPS + 1.0F) / (2 * SUBSTEPS);
        const float whole = b2Length(b2Lerp(before.velocity, velocity, MEAN_SUBSTEP)) * dt;
        const float travelled = b2Distance(before.last_centre, before.centre());
        b2ContactData contact;
        if (travelled > 0.99F * whole || b2Body_GetContactData(before.id, &contact, 1) > 0 ||
            b2Body_GetJointCount(before.id) > 0)
            return velocity;
        const b2Vec2 earned = b2Lerp(before.velocity, velocity, travelled / whole);
        b2Body_SetLinearVelocity(before.id, earned);
        return earned;
    }

    static void measure(const b2BodyMoveEvent& move) {
        BodyRecord& body = *static_cast<BodyRecord*>(move.userData);
        const b2Rot& to = move.transform.q;
        body.last_centre = b2TransformPoint(move.transform, body.local_centre);
        body.swing = body.arm * b2Length({to.c - body.pose.q.c, to.s - body.pose.q.s});
        body.swung += body.swing;
    }

    /// Whether turning about its centre of mass leaves all its joints as they are.
    static bool turns_freely(const BodyRecord& body) {
        std::vector<b2JointId> joints(static_cast<std::size_t>(b2Body_GetJointCount(body.id)));
        b2Body_GetJoints(body.id, joints.data(), static_cast<int>(joints.size()));
        return std::ranges::all_of(joints, [&](b2JointId joint) {
            const bool is_a = b2Joint_GetBodyA(joint).index1 == body.id.index1;
            const b2Vec2 anchor = is_a ? b2Joint_GetLocalAnchorA(joint) : b2Joint_GetLocalAnchorB(joint);
            return b2Joint_GetType(joint) == b2_revoluteJoint && !b2RevoluteJoint_IsLimitEnabled(joint) &&
                   b2Distance(anchor, body.local_centre) < SLOP;
        });
    }

    /// Box2D turns a body by the arctangent of each substep's angle, so a fast one falls behind its spin.
    static void finish_turn(BodyRecord& body, float spin, float dt) {
        constexpr double NOTICEABLE = 0.05;
        const double asked = double{spin} * dt / SUBSTEPS;
        const double made = std::abs(asked) > NOTICEABLE ? std::atan(asked) : asked;
        double angle = nearest_turn(std::atan2(body.pose.q.s, body.pose.q.c), body.angle + SUBSTEPS * made);
        const bool is_behind = made != asked && turns_freely(body);
        if (is_behind) angle += SUBSTEPS * (asked - made);
        body.angle = body.turns.unwind(body.turns.wind(angle));
        if (!is_behind) return;
        const b2Vec2 centre = body.centre();
        const Vec2 x_axis = direction(body.angle);
        body.pose.q = {x_axis.x, x_axis.y};
        body.pose.p = centre - b2RotateVector(body.pose.q, body.local_centre);
        b2Body_SetTransform(body.id, body.pose.p, body.pose.q);
    }

    /// Before its pose is brought up to date.
    void note_roll(const BodyRecord& body, float spin, float dt) {
        const float speed = b2Length(body.velocity);
        // A blow makes the most spin when it lands one radius of gyration off centre.
        const float roll =
            std::max(std::abs(spin), speed * std::sqrt(body.inverse_moment / body.inverse_mass) / 2);
        if (roll <= std::max(fastest_roll_, MOST_ROLL / FIXED_DT)) return;
        const bool was_stopped_short = b2Distance(body.last_centre, body.centre()) < 0.9F * speed * dt;
        if (was_stopped_short || b2Body_GetContactCapacity(body.id) > 0) fastest_roll_ = roll;
    }

    Motion<Space2D> take(const b2BodyMoveEvent& move, float dt) {
        BodyRecord& body = *static_cast<BodyRecord*>(move.userData);
        body.velocity = true_velocity(body, dt);
        const float spin = b2Body_GetAngularVelocity(body.id);
        if (body.inverse_moment > 0) note_roll(body, spin, dt);
        body.pose = move.transform;
        if (!body.is_dynamic() || body.inverse_moment > 0) finish_turn(body, spin, dt);
        if (!body.is_dynamic()) surfaces_.follow(body);
        note_if_fast(body);
        return {body.entity, units_.out(body.pose.p), static_cast<float>(body.turns.wind(body.angle)),
                units_.out(body.velocity), spin};
    }

    Units units_;
    int threads_ = 1;
    int kinematic_count_ = 0;
    std::size_t size_ = 0;
    Tasks tasks_;
    Surfaces surfaces_{units_};
    Sensors sensors_{units_};
    ContactRules rules_{surfaces_, units_};
    ByEntity<BodyRecord> bodies_;
    ByEntity<ShapeRecord> shapes_;
    ByEntity<b2JointId> joints_;
    /// Bodies that may need a sweep in the next step.
    std::vector<Entity> fast_;
    /// The most spin of a body that may be rolling in the next step.
    float fastest_roll_ = 0;
    std::vector<Force> forces_;
    std::vector<LimitedMotor> motors_;
    /// May not sleep in the next step.
    std::vector<Entity> kept_awake_;
    b2WorldId world_{};
    b2BodyId ground_{};
};

} // namespace
} // namespace keel::physics::box2d

std::unique_ptr<keel::physics::Solver<keel::physics::Space2D>>
keel::physics::make_solver_2d(const Physics2DOptions& options) {
    return std::make_unique<box2d::Box2DSolver>(options);
}
