#include "box2d2/contacts.hpp"
#include "box2d2/pacing.hpp"
#include "box2d2/pair_filter.hpp"
#include "box2d2/saved_world.hpp"
#include "physics/frames.hpp"

#include <algorithm>

namespace keel::physics::box2d {
namespace {

constexpr int VELOCITY_ITERATIONS = 8;
constexpr int POSITION_ITERATIONS = 3;
/// Box2D searches a body's fixtures for each one that it destroys. Past this many, a new body is cheaper.
constexpr std::size_t MOST_DESTROYED_SINGLY = 200;
/// Metres a second. Box2D would put a large body to sleep while its rim still moves faster.
constexpr float SLEEPING_RIM_SPEED = 0.03F;

struct Box2DState final : SolverState {
    Box2DState(const Physics2DOptions& given, const Contents& contents, const ContactRules& rules,
               std::vector<Entity> shapes)
        : options(given), world(contents, rules, movable), arrived(std::move(shapes)) {}

    std::size_t bytes() const override {
        return world.bytes() + (movable.size() + arrived.size()) * sizeof(Entity);
    }

    Physics2DOptions options;
    SavedWorld world;
    std::vector<Entity> arrived;
};

class Box2DSolver final : public Solver<Space2D> {
public:
    explicit Box2DSolver(const Physics2DOptions& options)
        : options_(options),
          units_{options.pixels_per_meter},
          pacing_(all_.world, units_.in(options.max_speed)) {
        all_.world.SetContactListener(&rules_);
        all_.world.SetContactFilter(&filter_);
        all_.world.SetAutoClearForces(false);
    }

    std::size_t size() const override {
        return static_cast<std::size_t>(all_.world.GetBodyCount()) +
               static_cast<std::size_t>(all_.world.GetProxyCount());
    }

    void set_gravity(Vec2 gravity) override {
        all_.world.SetGravity(units_.in(gravity));
        for (b2Body* body = all_.world.GetBodyList(); body; body = body->GetNext()) wake(body);
    }

    void add_body(Entity entity, BodyType type, const Transform2D& pose) override {
        BodyRecord& record = all_.bodies.add(entity, BodyRecord{{entity}});
        b2BodyDef definition;
        if (type != BodyType::Static)
            definition.type = type == BodyType::Dynamic ? b2_dynamicBody : b2_kinematicBody;
        definition.position = position_of(pose);
        definition.angle = angle_of(record, pose);
        definition.userData.pointer = reinterpret_cast<std::uintptr_t>(&record);
        record.body = create_body(definition);
    }

    void remove_body(Entity entity) override {
        BodyRecord& record = all_.bodies[entity];
        destroy(record.body);
        record.body = nullptr;
        record.dropped.clear();
        removed_.push_back(all_.bodies.take(entity));
    }

    void configure(Entity entity, const RigidBody2D& settings) override {
        BodyRecord& record = all_.bodies[entity];
        if (!record.dropped.empty()) destroy_dropped(record);
        b2Body& body = *record.body;
        record.can_sleep = settings.can_sleep;
        body.SetLinearDamping(settings.damping);
        body.SetAngularDamping(settings.angular_damping);
        body.SetGravityScale(settings.gravity_scale);
        body.SetBullet(settings.continuous);
        if (settings.type == BodyType::Dynamic) set_mass(record, settings, units_);
        if (settings.type != BodyType::Static) measure(record, units_);
        set_velocity(entity, settings.velocity, settings.angular_velocity);
    }

    void place(Entity entity, const Transform2D& pose) override {
        b2Body* body = all_.bodies[entity].body;
        wake_touching(body);
        body->SetTransform(position_of(pose), angle_of(all_.bodies[entity], pose));
        for (b2JointEdge* edge = body->GetJointList(); edge; edge = edge->next)
            forget_turns(record_of<JointRecord>(edge->joint));
        for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            arrived_.push_back(shape_of(fixture).entity);
            if (body->GetType() == b2_staticBody) renew_fat_bounds(*fixture);
        }
    }

    void set_velocity(Entity entity, Vec2 velocity, float angular_velocity) override {
        const BodyRecord& record = all_.bodies[entity];
        b2Body* body = record.body;
        body->SetLinearVelocity(units_.in(velocity));
        body->SetAngularVelocity(body->IsFixedRotation() ? 0 : angular_velocity);
        // Box2D would put a slow platform to sleep.
        const bool is_driven =
            body->GetType() == b2_kinematicBody && (velocity != Vec2(0) || angular_velocity != 0);
        body->SetSleepingAllowed(record.can_sleep && !is_driven);
        wake(body);
    }

    void set_shift(Entity entity, Vec2 shift, float turn) override {
        all_.bodies[entity].shift = units_.in(shift);
        all_.bodies[entity].shift_angle = turn;
    }

    void add_force(Entity entity, Vec2 force, float torque) override {
        b2Body* body = all_.bodies[entity].body;
        wake(body);
        body->ApplyForceToCenter(units_.in(force), false);
        body->ApplyTorque(units_.in_squared(torque), false);
        all_.bodies[entity].torque += units_.in_squared(torque);
        has_forces_ = true;
    }

    void wake(Entity entity) override { wake(all_.bodies[entity].body); }

    bool is_sleeping(Entity entity) const override { return !all_.bodies[entity].body->IsAwake(); }
    Vec2 centre_of_mass(Entity entity) const override {
        return units_.out(all_.bodies[entity].body->GetWorldCenter());
    }
    float spin_from(Entity entity, float impulse) const override {
        return units_.in_squared(impulse) * all_.bodies[entity].inverse_moment;
    }

    void add_shape(Entity collider, Entity body, const Collider2D& settings,
                   const Transform2D& placement) override {
        ShapeRecord& record =
            all_.shapes.add(collider, ShapeRecord{collider, settings.category_bits, settings.mask_bits});
        record.pieces = pieces_of(settings.shape, placement);
        b2FixtureDef definition;
        definition.friction = settings.friction;
        definition.restitution = settings.elasticity;
        definition.isSensor = settings.sensor;
        if (settings.one_way) {
            const Vec2 up = turn(placement.rotation, {0, signs_of(placement.scale).y});
            record.solid_side = b2Vec2(up.x, up.y);
            definition.filter.groupIndex = 1;
        }
        add_fixtures(*all_.bodies[body].body, record, definition, units_);
        arrived_.push_back(collider);
    }

    void remove_shape(Entity collider) override {
        std::unique_ptr<ShapeRecord> shape = all_.shapes.take(collider);
        shape->is_dropped = true;
        BodyRecord& body = body_of(shape->parts.front().fixture->GetBody());
        body.dropped.push_back(std::move(shape));
    }

    void add_joint(Entity entity, const Link<Space2D>& link) override {
        b2Body* body = all_.bodies[link.body].body;
        b2Body* other = link.other ? all_.bodies[link.other].body : all_.ground;
        JointRecord& record =
            all_.joints.add(entity, JointRecord{entity, make_joint(all_.world, link, *body, *other, units_),
                                                link.rest_rotation});
        if (const auto* hinge = std::get_if<HingeJoint>(&link.kind); hinge && hinge->limits)
            record.middle = (hinge->limits->low + hinge->limits->high) / 2;
        forget_turns(record);
        record.joint->GetUserData().pointer = reinterpret_cast<std::uintptr_t>(&record);
        wake(body);
        wake(other);
    }

    void remove_joint(Entity entity) override {
        const JointRecord* record = all_.joints.find(entity);
        if (!record) return;
        b2Body* body = record->joint->GetBodyB();
        wake(body);
        wake(record->joint->GetBodyA());
        all_.world.DestroyJoint(all_.joints.take(entity)->joint);
        // Box2D would not look again at a pair that the joint kept apart.
        for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext())
            fixture->Refilter();
    }

    void step(float dt, std::vector<Motion<Space2D>>& motions,
              std::vector<ContactChange<Vec2>>& changes) override {
        if (!removed_.empty())
            std::erase_if(all_.awake.records, [](const BodyRecord* record) { return !record->body; });
        removed_.clear();
        wake_around_arrivals();
        find_pairs();
        const int substeps = pacing_.start_tick(all_.awake, dt);
        const float substep = dt / static_cast<float>(substeps);
        rules_.start_step(substep, all_.world.GetGravity());
        // With nothing awake a step changes nothing, but Box2D would still visit every body.
        for (int i = 0; i < substeps && !all_.awake.records.empty(); ++i) {
            for (BodyRecord* record : all_.awake.records) record->start = record->body->GetWorldCenter();
            all_.world.Step(substep, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
            rules_.finish_substep();
        }
        pacing_.finish_tick(substep, substeps);
        if (std::exchange(has_forces_, false)) all_.world.ClearForces();
        rules_.finish_step(changes);
        report(motions);
    }

    std::vector<Touch<Vec2>> sweep(const Probe<Space2D>& probe) const override {
        PieceSweep sweep(probe);
        std::vector<b2Fixture*> nearby;
        nearby.reserve(USUAL_NEIGHBOURS);
        const auto visit = [&](b2Fixture* fixture) {
            if (probe.sees(shape_of(fixture).entity)) nearby.push_back(fixture);
        };
        const b2Vec2 start = units_.in(probe.pose.position);
        const b2Vec2 end = start + units_.in(probe.translation);
        if (sweep.is_ray() && b2Distance(start, end) > b2_linearSlop) {
            TreeVisitor<decltype(visit)> visitor{tree(), visit};
            tree().RayCast(&visitor, {start, end, 1});
        } else {
            each_fixture_in(all_.world, units_.in(sweep.bounds(0, 1)), visit);
        }
        // The order settles ties, so it must not be the tree's.
        sort_by_id(nearby);
        for (b2Fixture* fixture : nearby) {
            const ShapeRecord::Part& part = part_of(fixture);
            const b2Transform& pose = fixture->GetBody()->GetTransform();
            sweep.meet_seen(part.shape->entity, {*part.piece, units_.out(pose.p), {pose.q.c, pose.q.s}});
        }
        return std::move(sweep).touches();
    }

    std::unique_ptr<const SolverState> save() const override {
        return std::make_unique<Box2DState>(options_, all_, rules_, arrived_);
    }

    bool can_restore(const SolverState& state) const override {
        const Physics2DOptions& other = static_cast<const Box2DState&>(state).options;
        return other.pixels_per_meter == options_.pixels_per_meter && other.max_speed == options_.max_speed;
    }

    void restore(const SolverState& state) override {
        const auto& saved = static_cast<const Box2DState&>(state);
        saved.world.restore(all_, rules_);
        arrived_ = saved.arrived;
        removed_.clear();
    }

private:
    const b2BroadPhase& tree() const { return all_.world.GetContactManager().m_broadPhase; }

    /// Empties Box2D's list of new and moved fixtures, which it searches for each one that it destroys.
    void find_pairs() { contact_manager_of(all_.world).FindNewContacts(); }

    // No snapshot holds a static body, so it must stay as it was made. A step adds zero to its pose, which
    // would change a negative zero, so these two do that first.

    b2Vec2 position_of(const Transform2D& pose) const { return units_.in(pose.position) + b2Vec2(0, 0); }
    static float angle_of(BodyRecord& record, const Transform2D& pose) {
        return record.turns.unwind(pose.rotation) + 0.0F;
    }

    /// Gives a static fixture the bounds of a new one. Box2D would keep those that it had, after a short
    /// move.
    void renew_fat_bounds(b2Fixture& fixture) {
        b2BroadPhase& broad_phase = contact_manager_of(all_.world).m_broadPhase;
        const b2FixtureProxy& proxy = proxy_of(fixture);
        const b2Vec2 margin(b2_aabbExtension, b2_aabbExtension);
        const b2AABB fat{proxy.aabb.lowerBound - margin, proxy.aabb.upperBound + margin};
        if (set_fat_bounds(broad_phase, proxy.proxyId, fat)) broad_phase.TouchProxy(proxy.proxyId);
    }

    b2Body* create_body(const b2BodyDef& definition) {
        b2Body* body = all_.world.CreateBody(&definition);
        if (definition.type == b2_staticBody) relist(*body, all_.ground);
        return body;
    }

    void destroy(b2Body* body) {
        while (b2JointEdge* edge = body->GetJointList())
            remove_joint(record_of<JointRecord>(edge->joint).entity);
        find_pairs();
        all_.world.DestroyBody(body);
    }

    void destroy_dropped(BodyRecord& record) {
        std::vector<b2Fixture*> fixtures;
        for (const auto& shape : record.dropped)
            for (const ShapeRecord::Part& part : shape->parts) fixtures.push_back(part.fixture);
        if (fixtures.size() > MOST_DESTROYED_SINGLY) {
            replace_body(record);
        } else {
            find_pairs();
            for (b2Fixture* fixture : fixtures) record.body->DestroyFixture(fixture);
        }
        record.dropped = std::vector<std::unique_ptr<ShapeRecord>>();
    }

    /// With one that has only the fixtures that were not dropped. It has yet to be configured.
    void replace_body(BodyRecord& record) {
        b2Body* old = record.body;
        b2BodyDef definition;
        definition.type = old->GetType();
        definition.position = old->GetPosition();
        definition.angle = old->GetAngle();
        definition.userData = old->GetUserData();
        find_pairs();
        // Or the two would be paired.
        old->SetEnabled(false);
        record.body = create_body(definition);
        for (b2Fixture* fixture = old->GetFixtureList(); fixture; fixture = fixture->GetNext())
            if (!shape_of(fixture).is_dropped) copy_fixture(*fixture, *record.body);
        destroy(old);
    }

    void wake(b2Body* body) {
        body->SetAwake(true);
        all_.awake.add(body);
    }

    void wake_touching(b2Body* body) {
        wake(body);
        for (b2ContactEdge* edge = body->GetContactList(); edge; edge = edge->next)
            if (edge->contact->IsTouching()) wake(edge->other);
        for (b2JointEdge* edge = body->GetJointList(); edge; edge = edge->next) wake(edge->other);
    }

    /// Box2D never tests a static shape against a sleeper.
    void wake_around_arrivals() {
        arrived_.erase(std::ranges::unique(arrived_).begin(), arrived_.end());
        for (const Entity collider : arrived_) {
            const ShapeRecord* shape = all_.shapes.find(collider);
            if (!shape) continue;
            for (const ShapeRecord::Part& part : shape->parts) {
                if (part.fixture->GetBody()->GetType() != b2_staticBody) break;
                const b2AABB& bounds = part.fixture->GetAABB(0);
                each_fixture_in(all_.world, bounds, [&](b2Fixture* found) {
                    if (b2TestOverlap(bounds, found->GetAABB(0))) wake(found->GetBody());
                });
            }
        }
        arrived_.clear();
    }

    void report(std::vector<Motion<Space2D>>& motions) {
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows, as a joint wakes its other end unannounced.
        for (std::size_t i = 0; i < all_.awake.records.size(); ++i) {
            BodyRecord& record = *all_.awake.records[i];
            b2Body& body = *record.body;
            for (b2JointEdge* edge = body.GetJointList(); edge; edge = edge->next)
                all_.awake.add(edge->other);
            if (std::abs(body.GetAngle()) > FULL_TURN) turn_to(record, body.GetAngle());
            if (std::abs(body.GetAngularVelocity()) * record.arm > SLEEPING_RIM_SPEED) body.SetAwake(true);
            record.torque = 0;
            motions.push_back({record.entity, units_.out(body.GetPosition()),
                               static_cast<float>(record.turns.wind(body.GetAngle())),
                               units_.out(body.GetLinearVelocity()), body.GetAngularVelocity()});
        }
        std::erase_if(all_.awake.records, [](BodyRecord* record) {
            record->has_new_contact = false;
            record->is_listed = record->body->IsAwake();
            return !record->is_listed;
        });
    }

    Physics2DOptions options_;
    Units units_;
    Contents all_;
    ContactRules rules_{all_.awake, units_};
    PairFilter filter_{all_.world};
    /// Kept until the next step takes them off the awake list.
    std::vector<std::unique_ptr<BodyRecord>> removed_;
    /// Shapes that were added or placed since the last step.
    std::vector<Entity> arrived_;
    bool has_forces_ = false;
    Pacing pacing_;
};

} // namespace
} // namespace keel::physics::box2d

std::unique_ptr<keel::physics::Solver<keel::physics::Space2D>>
keel::physics::make_solver_2d(const Physics2DOptions& options) {
    return std::make_unique<box2d::Box2DSolver>(options);
}
