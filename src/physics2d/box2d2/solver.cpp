#include "physics/by_entity.hpp"
#include "physics/frames.hpp"
#include "physics2d/box2d2/contacts.hpp"

#include <algorithm>

namespace keel::physics::box2d {
namespace {

constexpr int VELOCITY_ITERATIONS = 8;
constexpr int POSITION_ITERATIONS = 3;
constexpr int MAX_SUBSTEPS = 100;

/// Gives a function the shape that Box2D's tree calls back.
template <class Visit>
struct TreeVisitor {
    const b2BroadPhase& tree;
    Visit visit;

    // NOLINTBEGIN(readability-identifier-naming): Box2D chose the names.
    bool QueryCallback(int32 proxy) {
        visit(static_cast<b2FixtureProxy*>(tree.GetUserData(proxy))->fixture);
        return true;
    }
    float RayCastCallback(const b2RayCastInput& input, int32 proxy) {
        QueryCallback(proxy);
        return input.maxFraction;
    }
    // NOLINTEND(readability-identifier-naming)
};

class Box2DSolver final : public Solver<Space2D> {
public:
    explicit Box2DSolver(const Physics2DOptions& options)
        : units_{options.pixels_per_meter}, max_speed_(units_.in(options.max_speed)) {
        world_.SetContactListener(&rules_);
        world_.SetContactFilter(&rules_);
        world_.SetAutoClearForces(false);
        const b2BodyDef fixed;
        ground_ = world_.CreateBody(&fixed);
    }

    void set_gravity(Vec2 gravity) override {
        world_.SetGravity(units_.in(gravity));
        for (b2Body* body = world_.GetBodyList(); body; body = body->GetNext()) wake(body);
    }

    void add_body(Entity entity, BodyType type, const Transform2D& pose) override {
        BodyRecord& record = bodies_.add(entity, BodyRecord{entity});
        b2BodyDef definition;
        if (type != BodyType::Static)
            definition.type = type == BodyType::Dynamic ? b2_dynamicBody : b2_kinematicBody;
        definition.position = units_.in(pose.position);
        definition.angle = pose.rotation;
        definition.userData.pointer = reinterpret_cast<std::uintptr_t>(&record);
        record.body = world_.CreateBody(&definition);
    }

    void remove_body(Entity entity) override {
        b2Body* body = bodies_[entity].body;
        while (b2JointEdge* edge = body->GetJointList())
            remove_joint(record_of<JointRecord>(edge->joint).entity);
        world_.DestroyBody(body);
        bodies_[entity].body = nullptr;
        removed_.push_back(bodies_.take(entity));
    }

    void configure(Entity entity, const RigidBody2D& settings) override {
        b2Body& body = *bodies_[entity].body;
        bodies_[entity].can_sleep = settings.can_sleep;
        body.SetLinearDamping(settings.damping);
        body.SetAngularDamping(settings.angular_damping);
        body.SetGravityScale(settings.gravity_scale);
        body.SetBullet(settings.continuous);
        if (settings.type == BodyType::Dynamic) {
            body.SetFixedRotation(settings.lock_rotation);
            const b2MassData mass = mass_of(body, settings, units_);
            body.SetMassData(&mass);
        }
        set_velocity(entity, settings.velocity, settings.angular_velocity);
    }

    void place(Entity entity, const Transform2D& pose) override {
        b2Body* body = bodies_[entity].body;
        wake_touching(body);
        body->SetTransform(units_.in(pose.position), pose.rotation);
        for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext())
            arrived_.push_back(shape_of(fixture).entity);
    }

    void set_velocity(Entity entity, Vec2 velocity, float angular_velocity) override {
        const BodyRecord& record = bodies_[entity];
        b2Body* body = record.body;
        body->SetLinearVelocity(units_.in(velocity));
        body->SetAngularVelocity(body->IsFixedRotation() ? 0 : angular_velocity);
        // Box2D would put a slow platform to sleep.
        const bool is_driven =
            body->GetType() == b2_kinematicBody && (velocity != Vec2(0) || angular_velocity != 0);
        body->SetSleepingAllowed(record.can_sleep && !is_driven);
        wake(body);
    }

    void add_force(Entity entity, Vec2 force, float torque) override {
        b2Body* body = bodies_[entity].body;
        wake(body);
        body->ApplyForceToCenter(units_.in(force), false);
        body->ApplyTorque(units_.in_squared(torque), false);
        has_forces_ = true;
    }

    bool is_sleeping(Entity entity) const override { return !bodies_[entity].body->IsAwake(); }
    Vec2 centre_of_mass(Entity entity) const override {
        return units_.out(bodies_[entity].body->GetWorldCenter());
    }
    float spin_from(Entity entity, float impulse) const override {
        const b2Body& body = *bodies_[entity].body;
        if (body.IsFixedRotation()) return 0;
        return units_.in_squared(impulse) /
               (body.GetInertia() - body.GetMass() * body.GetLocalCenter().LengthSquared());
    }

    void add_shape(Entity collider, Entity body, const Collider2D& settings,
                   const Transform2D& placement) override {
        ShapeRecord& record =
            shapes_.add(collider, ShapeRecord{collider, settings.category_bits, settings.mask_bits});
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
        for (const ConvexPiece& piece : record.pieces)
            add_fixtures(*bodies_[body].body, record, piece, definition, units_);
        arrived_.push_back(collider);
    }

    void remove_shape(Entity collider) override {
        for (const ShapeRecord::Part& part : shapes_[collider].parts)
            part.fixture->GetBody()->DestroyFixture(part.fixture);
        shapes_.take(collider);
    }

    void add_joint(Entity entity, const Link<Space2D>& link) override {
        b2Body* body = bodies_[link.body].body;
        b2Body* other = link.other ? bodies_[link.other].body : ground_;
        JointRecord& record =
            joints_.add(entity, JointRecord{entity, make_joint(world_, link, *body, *other, units_)});
        record.joint->GetUserData().pointer = reinterpret_cast<std::uintptr_t>(&record);
        wake(body);
        wake(other);
    }

    void remove_joint(Entity entity) override {
        const JointRecord* record = joints_.find(entity);
        if (!record) return;
        b2Body* body = record->joint->GetBodyB();
        wake(body);
        wake(record->joint->GetBodyA());
        world_.DestroyJoint(joints_.take(entity)->joint);
        // Box2D would not look again at a pair that the joint kept apart.
        for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext())
            fixture->Refilter();
    }

    void step(float dt, std::vector<Motion<Space2D>>& motions,
              std::vector<ContactChange<Vec2>>& changes) override {
        if (!removed_.empty())
            std::erase_if(awake_.records, [](const BodyRecord* record) { return !record->body; });
        removed_.clear();
        wake_around_arrivals();
        const int substeps = substeps_for(dt);
        const float substep = dt / static_cast<float>(substeps);
        rules_.start_step(substep, world_.GetGravity());
        // With nothing awake a step changes nothing, but Box2D would still visit every body.
        for (int i = 0; i < substeps && !awake_.records.empty(); ++i) {
            for (BodyRecord* record : awake_.records) record->start = record->body->GetWorldCenter();
            world_.Step(substep, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
            rules_.finish_substep();
        }
        if (std::exchange(has_forces_, false)) world_.ClearForces();
        rules_.finish_step(changes);
        report(motions);
    }

    std::vector<Touch<Vec2>> sweep(const Probe<Space2D>& probe) const override {
        PieceSweep sweep(probe);
        const auto visit = [&](b2Fixture* fixture) {
            const ShapeRecord::Part& part = part_of(fixture);
            const b2Transform& pose = fixture->GetBody()->GetTransform();
            sweep.meet(part.shape->entity, {*part.piece, units_.out(pose.p), {pose.q.c, pose.q.s}});
        };
        const b2Vec2 start = units_.in(probe.pose.position);
        const b2Vec2 end = start + units_.in(probe.translation);
        if (sweep.is_ray() && b2Distance(start, end) > b2_linearSlop) {
            TreeVisitor<decltype(visit)> visitor{tree(), visit};
            tree().RayCast(&visitor, {start, end, 1});
        } else {
            each_fixture_in(units_.in(sweep.bounds(0, 1)), visit);
        }
        return std::move(sweep).touches();
    }

private:
    struct JointRecord {
        Entity entity{};
        b2Joint* joint = nullptr;
    };

    const b2BroadPhase& tree() const { return world_.GetContactManager().m_broadPhase; }

    template <class Visit>
    void each_fixture_in(const b2AABB& bounds, Visit visit) const {
        TreeVisitor<Visit> visitor{tree(), visit};
        tree().Query(&visitor, bounds);
    }

    void wake(b2Body* body) {
        body->SetAwake(true);
        awake_.add(body);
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
            const ShapeRecord* shape = shapes_.find(collider);
            if (!shape) continue;
            for (const ShapeRecord::Part& part : shape->parts) {
                if (part.fixture->GetBody()->GetType() != b2_staticBody) break;
                const b2AABB& bounds = part.fixture->GetAABB(0);
                each_fixture_in(bounds, [&](b2Fixture* found) {
                    if (b2TestOverlap(bounds, found->GetAABB(0))) wake(found->GetBody());
                });
            }
        }
        arrived_.clear();
    }

    /// Box2D moves nothing further than b2_maxTranslation in one step.
    int substeps_for(float dt) {
        float fastest = 0;
        for (const BodyRecord* record : awake_.records) {
            b2Body& body = *record->body;
            const float speed = body.GetLinearVelocity().Length();
            if (speed > max_speed_) body.SetLinearVelocity(max_speed_ / speed * body.GetLinearVelocity());
            fastest = std::max(fastest, speed);
        }
        fastest = std::min(fastest + world_.GetGravity().Length() * dt, max_speed_);
        const float needed = std::ceil(fastest * dt / b2_maxTranslation - 1e-3F);
        return static_cast<int>(std::clamp<float>(needed, 1, MAX_SUBSTEPS));
    }

    void report(std::vector<Motion<Space2D>>& motions) {
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows, as a joint wakes its other end unannounced.
        for (std::size_t i = 0; i < awake_.records.size(); ++i) {
            b2Body& body = *awake_.records[i]->body;
            for (b2JointEdge* edge = body.GetJointList(); edge; edge = edge->next) awake_.add(edge->other);
            motions.push_back({awake_.records[i]->entity, units_.out(body.GetPosition()), body.GetAngle(),
                               units_.out(body.GetLinearVelocity()), body.GetAngularVelocity()});
        }
        std::erase_if(awake_.records, [](BodyRecord* record) {
            record->has_new_contact = false;
            record->is_listed = record->body->IsAwake();
            return !record->is_listed;
        });
    }

    Units units_;
    float max_speed_;
    AwakeList awake_;
    ContactRules rules_{awake_, units_};
    ByEntity<BodyRecord> bodies_;
    ByEntity<ShapeRecord> shapes_;
    ByEntity<JointRecord> joints_;
    /// Kept until the next step takes them off the awake list.
    std::vector<std::unique_ptr<BodyRecord>> removed_;
    /// Shapes that were added or placed since the last step.
    std::vector<Entity> arrived_;
    bool has_forces_ = false;
    b2World world_{{0, 0}};
    b2Body* ground_ = nullptr;
};

} // namespace
} // namespace keel::physics::box2d

std::unique_ptr<keel::physics::Solver<keel::physics::Space2D>>
keel::physics::make_solver_2d(const Physics2DOptions& options) {
    return std::make_unique<box2d::Box2DSolver>(options);
}
