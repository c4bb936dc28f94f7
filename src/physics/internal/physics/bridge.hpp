// One world's physics in one dimension. Components are the truth: each tick tells the solver what changed in
// them, steps it, writes back what moved, walks the characters and emits the events.
#pragma once

#include "assets/component_checks.hpp"
#include "physics/carryover.hpp"
#include "physics/ray_log.hpp"
#include "physics/recipients.hpp"
#include "physics/simulation.hpp"
#include "physics/walker.hpp"

#include <keel/scene/scene.hpp>

#include <functional>

namespace keel::physics {

template <class Space>
class Bridge {
public:
    using Vec = typename Space::Vec;
    using Spin = typename Space::Spin;
    using Transform = typename Space::Transform;
    using RigidBody = typename Space::RigidBody;
    using Collider = typename Space::Collider;
    using Joint = typename Space::Joint;
    using Character = typename Space::Character;
    using Gravity = typename Space::Gravity;
    using Node = physics::Node<Space>;
    using Load = physics::Load<Space>;
    using SolverFactory = std::function<std::unique_ptr<Solver<Space>>()>;
    using Simulation = physics::Simulation<Space>;

    template <class Physics>
    static Physics& set_up(World& world, const Place& place, Vec gravity, SolverFactory make_solver) {
        if (auto* known = world.get_resource<Physics>()) return *known;
        Checker(place.name).finite("gravity", gravity);
        world.insert_resource(Gravity{gravity});
        // The system and the hooks outlive a resource that the game removes.
        struct IsAttached {};
        if (!world.has_resource<IsAttached>()) {
            world.insert_resource(IsAttached{});
            register_scene_resource<Gravity>(world);
            const auto check = [](Entity entity, const auto& value) { Checks<Space>::check(entity, value); };
            detail::add_component_check<RigidBody>(world, check);
            detail::add_component_check<Collider>(world, [](Entity entity, const Collider& collider) {
                std::set<ShapeLists> sound;
                Checks<Space>::check(entity, collider, sound);
            });
            detail::add_component_check<Character>(world, check);
            detail::add_component_check<typename Space::Joint>(world, check);
            world.register_component<RigidBody>();
            world.register_component<Collider>();
            world.register_component<Character>();
            world.register_component<Joint>();
            world.system(place, run<Physics>);
            world.on_tick_end(end_tick<Physics>);
            world.on_snapshot(save<Physics>);
            world.on_restore(RestoreHook(restore<Physics>));
            CarryoverHooks<Space>::template attach<Physics>(world);
        }
        return world.insert_resource(
            std::make_unique<Physics>(std::make_unique<Bridge>(world, std::move(make_solver))));
    }

    /// Keeps only handles, which stay good when the world is moved. Making them registers the components.
    Bridge(World& world, SolverFactory make_solver)
        : world_(world),
          make_solver_(std::move(make_solver)),
          handles_{
              world.query<Optional<const Transform>, Optional<const RigidBody>, Optional<const Collider>,
                          Optional<const Character>, Optional<const Parent>, With<Entity>, Without<Local>>(),
              world.query<Transform, RigidBody>(), world.query<Transform, With<Character>>()},
          living_(world.query<Entity>()),
          joints_(world.query<Entity, Joint, Without<Local>>()),
          characters_(world.query<Entity, Character, With<Transform>>()),
          teleports_(world.event_writer<Teleported>()),
          carryover_(&world.ensure_resource<Carryover<Space>>()) {
        restart();
    }

    const Simulation& simulation() const {
        if (!simulation_) throw Error("physics has no solver, since memory ran out; the next step makes one");
        return *simulation_;
    }
    const Touching& touching() const { return simulation().ledger.touching(); }
    RayLog<Vec>& rays() { return rays_; }

    void restart() {
        detail::check_outside_par_each("a restart of physics");
        simulation_.reset();
        simulation_ = std::make_unique<Simulation>(handles_, make_solver_(), carryover_->touching);
    }

    void sync() {
        detail::check_outside_par_each("a sync of physics");
        guarded([&] {
            sync_bodies();
            simulation_->joints.tell_solver(joints_, living_, carryover_->joint_placement);
        });
    }

    std::vector<BasicHit<Vec>> cast(const typename Space::Shape& shape, const Transform& start, Vec end,
                                    const HitFilter& filter, bool nearest_only = false) {
        std::vector<BasicHit<Vec>> hits = simulation().queries.cast(shape, start, end, filter, nearest_only);
        rays_.add(start.position, end, hits);
        return hits;
    }

    /// The body that takes a call now. If there is none, the call is dropped, or kept to be repeated.
    Entity recipient(BasicPhysics<Space>& physics, Entity entity, ActsOn kind, const Call<Space>& call) {
        if (recipients_.takes(entity, kind)) {
            retry_deferred(physics, entity);
            return entity;
        }
        const Entity owner = recipients_.owner_of(entity);
        if (owner != entity) detail::check_outside_par_each("a physics call on an entity with no body");
        // A queued command may give a part a body of its own, or make a static body dynamic.
        if (!owner || (!detail::is_in_par_each && std::as_const(*world_).commands().has_queued())) {
            defer(entity, call);
        } else if (recipients_.takes(owner, kind)) {
            retry_deferred(physics, entity);
            return owner;
        } else {
            recipients_.report_dropped(call.name(), entity);
        }
        return NULL_ENTITY;
    }

    void defer(Entity entity, const Call<Space>& call) {
        detail::check_outside_par_each("a physics call on an entity with no body");
        carryover_->deferred[entity].push_back(call);
    }

    /// Null unless the entity is a body that can move.
    RigidBody* movable_body(Entity entity) const {
        const auto row = handles_.bodies.get(entity);
        RigidBody* body = row ? &std::get<RigidBody&>(*row) : nullptr;
        return body && body->type != BodyType::Static ? body : nullptr;
    }

    /// Null unless the entity is a dynamic body.
    RigidBody* dynamic_body(Entity entity) const {
        RigidBody* body = movable_body(entity);
        if (!body || body->type != BodyType::Dynamic) return nullptr;
        Checks<Space>::check(entity, *body);
        return body;
    }

    Character* character(Entity entity) const {
        const auto row = characters_.get(entity);
        return row ? &std::get<Character&>(*row) : nullptr;
    }

    void add_load(const Load& load) {
        detail::check_outside_par_each("a force");
        if (dynamic_body(load.body)) carryover_->loads.push_back(load);
    }

    /// The solver, knowing this body as it now is.
    const Solver<Space>& solver_knowing(Entity body) {
        detail::check_outside_par_each("an impulse that turns a body");
        guarded([&] {
            const Node* node = simulation_->tree.find(body);
            if (!node || !node->is_scanned) sync_bodies();
            simulation_->tree.read(body);
            simulation_->bodies.tell_solver();
        });
        return *simulation_->solver;
    }

    /// False if the entity has no body and no collider.
    bool teleport(Entity entity, Vec position) {
        detail::check_outside_par_each("a set_position");
        const auto row = handles_.components.get(entity);
        if (!row) return false;
        const auto [transform, body, collider, walker, parent] = *row;
        if (!transform || !(body || collider || walker)) return false;
        const bool has_parent = parent != nullptr;
        guarded([&] { jump(entity, has_parent, position); });
        return true;
    }

private:
    /// For what CarryoverHooks does not hear of: a body that was overwritten, or a part that stayed one. An
    /// `on_write` hook would forbid setting bodies in a par_each.
    void retry_deferred(BasicPhysics<Space>& physics) {
        for (const auto& [entity, calls] : std::exchange(carryover_->deferred, {}))
            for (const auto& call : calls) call.make(physics, entity);
    }

    /// Keeps an entity's calls in order.
    void retry_deferred(BasicPhysics<Space>& physics, Entity entity) {
        if (carryover_->deferred.empty() || detail::is_in_par_each) return;
        if (const auto entry = carryover_->deferred.extract(entity))
            for (const auto& call : entry.mapped()) call.make(physics, entity);
    }

    void report_dropped(Entity entity, const std::vector<Call<Space>>& calls) {
        for (const auto& call : calls) recipients_.report_dropped(call.name(), entity);
    }

    void jump(Entity entity, bool has_parent, Vec position) {
        Tree<Space>& tree = simulation_->tree;
        if (has_parent) {
            tree.read(entity);
            Node& node = tree[entity];
            if (&tree.owner_of(node) != &node) return simulation_->bodies.tell_solver();
            if (node.parent) position = to_local(tree.world_of(tree[node.parent]), position);
        }
        world_->template get<Transform>(entity)->position = position;
        if (Character* walker = character(entity)) {
            walker->on_ground = false;
            walker->ground = {};
            walker->rewrite_ticks = 0;
        }
        teleports_.emit({entity});
        tree.read(entity);
        simulation_->bodies.tell_solver();
    }

    template <class Physics>
    static void run(Physics* physics, const Gravity& gravity, EventReader<Teleported> teleports,
                    EventWriter<typename Space::BeginEvent> begins,
                    EventWriter<typename Space::EndEvent> ends, float dt) {
        if (!physics) return;
        Bridge& bridge = *physics->bridge_;
        bridge.retry_deferred(*physics);
        bridge.sync();
        for (const Teleported& jump : teleports) bridge.simulation_->bodies.forget_move(jump.entity);
        if (!(dt > 0)) return;
        bridge.guarded([&] {
            Simulation& simulation = *bridge.simulation_;
            bridge.step(gravity.acceleration, dt);
            simulation.ledger.emit(simulation.tree, begins, ends, bridge.carryover_->touching);
            simulation.coasting.keep_awake(simulation.bodies, simulation.joints, bridge.touching(), dt);
            bridge.shrink_if_sparse();
        });
    }

    template <class Physics>
    static void end_tick(World& world) {
        Joints<Space>::release_from_dead(world);
        auto* physics = world.get_resource<Physics>();
        if (physics) physics->bridge_->retry_deferred(*physics);
        if (auto* carryover = world.get_resource<Carryover<Space>>()) {
            std::erase_if(carryover->deferred, [&](const auto& entry) {
                if (world.is_pending(entry.first)) return false;
                if (physics) physics->bridge_->report_dropped(entry.first, entry.second);
                return true;
            });
            carryover->joint_placement.prune(world);
        }
        if (physics) {
            physics->bridge_->rays_.end_tick();
            physics->bridge_->threads_ = world.threads();
        }
    }

    template <class Physics>
    static std::unique_ptr<SnapshotPart> save(World& world) {
        auto* physics = world.get_resource<Physics>();
        return physics && physics->bridge_->simulation_ ? physics->bridge_->simulation_->save() : nullptr;
    }

    template <class Physics>
    static void restore(World& world, const Snapshot& snapshot) {
        // A snapshot from before the set-up has neither resource.
        world.ensure_resource<Gravity>();
        auto* physics = world.get_resource<Physics>();
        if (!physics) return;
        Bridge& bridge = *physics->bridge_;
        bridge.carryover_ = &world.ensure_resource<Carryover<Space>>();
        const auto* part = snapshot.part<typename Simulation::Part>();
        if (!part || !bridge.resume(*part)) bridge.rebuild();
    }

    /// False if this solver cannot go on from there.
    bool resume(const typename Simulation::Part& part) {
        if (!simulation_ || simulation_->has_failed()) restart();
        if (!simulation_->can_restore(part)) return false;
        guarded([&] { simulation_->restore(part); });
        return true;
    }

    /// A new solver, so that what follows depends on the components and the carryover alone.
    void rebuild() {
        restart();
        try {
            guarded([&] { sync_bodies(); });
        } catch (const Error&) {
            // The next step reports the bad value. Thrown from here, it would skip the other restore hooks.
            restart();
        }
    }

    /// A checker's Error leaves the simulation whole. Anything else, such as a lack of memory, may leave it
    /// half updated, so it is made anew from the components.
    template <class Work>
    void guarded(Work work) {
        if (!simulation_) restart();
        try {
            work();
        } catch (const Error&) {
            throw;
        } catch (...) {
            recover();
            throw;
        }
    }

    /// At once, since queries cannot do it for themselves.
    void recover() noexcept {
        try {
            restart();
            sync_bodies();
        } catch (...) {
            simulation_.reset();
        }
    }

    /// No solver gives memory back, so once most of a large world is gone, the rest moves to a new one.
    void shrink_if_sparse() {
        constexpr std::size_t WORTH_FREEING = 2000;
        const std::size_t size = simulation_->solver->size();
        const std::size_t largest = std::max(simulation_->largest_size, size);
        simulation_->largest_size = largest;
        if (largest < WORTH_FREEING || size > largest / 8) return;
        const PhysicsStats before = simulation_->stats;
        carryover_->touching.shrink_to_fit();
        restart();
        sync_bodies();
        simulation_->stats.awake = before.awake;
        simulation_->stats.edits += before.edits;
    }

    void sync_bodies() {
        std::vector<const Archetype*> archetypes = living_.archetypes();
        std::erase_if(archetypes, [](const Archetype* archetype) { return !is_physical(*archetype); });
        simulation_->tree.read_changes(archetypes);
        simulation_->bodies.tell_solver();
    }

    static bool is_physical(const Archetype& archetype) {
        const auto has = [&](const ComponentType& type) {
            return std::ranges::count(archetype.types(), &type) > 0;
        };
        return !archetype.is_local() && has(component_type<Transform>) &&
               (has(component_type<RigidBody>) || has(component_type<Collider>) ||
                has(component_type<Character>));
    }

    void step(Vec gravity, float dt) {
        Simulation& simulation = *simulation_;
        Checker(type_name<Gravity>()).finite("acceleration", gravity);
        for (const auto [entity, walker] : characters_) {
            Checks<Space>::check(entity, walker);
            if (!simulation.tree[entity].collider)
                Checker(type_name<Character>(), entity).fail("the entity", "needs a collider of its own");
        }

        if (std::exchange(simulation.gravity, gravity) != gravity) simulation.solver->set_gravity(gravity);
        for (const Load& load : carryover_->loads) apply(load);
        carryover_->loads.clear();
        simulation.solver->set_threads(threads_);
        simulation.bodies.step(dt, simulation.ledger.changes());
        for (const auto [entity, walker] : characters_) walk(simulation.tree[entity], walker, dt);
        probe_contacts();
        simulation.bodies.end_tick();
    }

    void apply(const Load& load) {
        const Node* node = simulation_->tree.find(load.body);
        if (!node || !node->has_body(BodyType::Dynamic) || !load.is_finite()) return;
        Solver<Space>& solver = *simulation_->solver;
        const Vec arm = load.point ? *load.point - solver.centre_of_mass(load.body) : Vec(0);
        solver.add_force(load.body, load.force, load.torque + torque_of(arm, load.force));
    }

    void walk(Node& node, Character& state, float dt) {
        Simulation& simulation = *simulation_;
        const Tree<Space>& tree = simulation.tree;
        Walker<Space> walker(tree, *simulation.solver, simulation.bodies, node, state, simulation.gravity,
                             dt);
        walker.run();
        simulation.bodies.move(node, walker.position());

        for (const auto& [collider, direction, speed] : walker.shoves()) {
            const Node& shoved = tree[tree[collider].owner];
            if (!shoved.has_body(BodyType::Dynamic)) continue;
            const float to_keep_pace =
                shoved.body->mass * (speed - dot(shoved.body->velocity, direction)) / dt;
            carryover_->loads.push_back(
                {shoved.entity, direction * clamp(to_keep_pace, 0.0F, state.push_force)});
        }
    }

    void probe_contacts() {
        const Simulation& simulation = *simulation_;
        std::vector<ContactChange<Vec>> found;
        if (simulation.bodies.has_sensors()) {
            for (const Entity body : simulation.bodies.kinematic())
                for (const Entity shape : simulation.tree[body].shapes)
                    simulation.queries.probe_contacts(simulation.tree[shape], found);
        } else {
            for (const auto [entity, walker] : characters_)
                simulation.queries.probe_contacts(simulation.tree[entity], found);
        }
        simulation_->ledger.set_probed(std::move(found));
    }

    WorldRef world_;
    SolverFactory make_solver_;
    typename Tree<Space>::Handles handles_;
    Recipients<Space> recipients_{handles_.components};
    Query<Entity> living_;
    Query<Entity, Joint, Without<Local>> joints_;
    Query<Entity, Character, With<Transform>> characters_;
    EventWriter<Teleported> teleports_;
    Carryover<Space>* carryover_;
    /// Null only while there is no memory for one.
    std::unique_ptr<Simulation> simulation_;
    RayLog<Vec> rays_;
    /// The world's, as of the last tick.
    int threads_ = 1;
};

} // namespace keel::physics
