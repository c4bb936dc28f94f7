#pragma once

#include <keel/core/error.hpp>
#include <keel/ecs/commands.hpp>
#include <keel/ecs/detail/world_state.hpp>
#include <keel/ecs/events.hpp>
#include <keel/ecs/query.hpp>
#include <keel/ecs/scheduler.hpp>
#include <keel/ecs/snapshot.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace keel {

namespace detail {
class Slices;
struct Ticks;
/// For the few loops of the engine that cannot afford a lookup by type.
inline const Storage& storage_of(const World& world);
} // namespace detail

/// A resource whose type is known only at run time.
struct ResourceValue {
    const TypeInfo* type = nullptr;
    void* value = nullptr;
};

/// A component or event that is in use, but lacks something that its KEEL_NEEDS names.
struct UnmetNeed {
    const TypeInfo* type = nullptr;
    /// Says what to do.
    std::string message{};
};

/// Entities and their components, resources, events, and the systems that run over them.
class World {
public:
    World();
    /// Leaves `other` empty. A resource that keeps hold of its world must do so by a WorldRef.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    // Commands: queued until `flush`.

    template <class... Ts>
    Entity spawn(Ts... components) {
        return state_->commands.spawn(std::move(components)...);
    }
    void despawn(Entity entity) { state_->commands.despawn(entity); }
    template <class T, class... More>
    void add_component(Entity entity, T component, More... more) {
        state_->commands.add_component(entity, std::move(component), std::move(more)...);
    }
    template <class T>
    void remove_component(Entity entity) {
        state_->commands.remove_component<T>(entity);
    }
    Commands& commands() { return state_->commands; }
    const Commands& commands() const { return state_->commands; }

    /// Applies the queued commands, then those that hooks queue. It ends the life of every pointer to a
    /// component. During a loop over a query, or in a render phase, it throws and applies nothing. If
    /// memory runs out, the commands that it did not reach stay queued.
    void flush() { state_->flush(); }

    /// Gives back the memory that a burst of commands or entities left unused. It flushes first.
    void shrink_to_fit();

    // Entities and components, as of the last flush.

    bool is_alive(Entity entity) const {
        return state_->storage.slot_of(entity).archetype != detail::NOWHERE;
    }
    /// Whether it was spawned, and waits for a flush.
    bool is_pending(Entity entity) const { return state_->storage.is_pending(entity); }
    /// As many as a query finds, so in a tick no local ones.
    std::size_t entity_count() const;
    std::optional<Location> location_of(Entity entity) const;

    template <class T>
    bool has_component(Entity entity) const {
        return find<const T>(entity) != nullptr;
    }

    /// Null when the entity is not alive or lacks `T`. Good until the next flush.
    template <class T>
    T* get(Entity entity) {
        T* component = find<T>(entity);
        if constexpr (Watched<T>) {
            if (component) state_->storage.find(component_type<T>)->expose(entity);
        }
        return component;
    }
    template <class T>
    const T* get(Entity entity) const {
        return find<const T>(entity);
    }

    /// A copy.
    template <class T>
    std::optional<T> get_component(Entity entity) const {
        const T* component = get<T>(entity);
        return component ? std::optional<T>(*component) : std::nullopt;
    }

    /// Overwrites a component at once. False, and nothing is added, if the entity lacks it. One that a queued
    /// spawn or add is about to bring is overwritten by the flush.
    template <class T>
    bool set(Entity entity, T component) {
        state_->check_write(component_type<T>, entity);
        T* stored = find<T>(entity);
        if (!stored) {
            if (may_gain_components(entity)) state_->commands.push<detail::Verb::Set>(entity, component);
            return false;
        }
        if constexpr (!detail::IS_TAG<T>) *stored = std::move(component);
        report_write(component_type<T>, entity);
        return true;
    }

    template <class... Terms>
    Query<Terms...> query() {
        return {state_->storage, state_->workers};
    }
    template <class... Terms>
    Query<Terms...> query() const {
        static_assert(Query<Terms...>::IS_READ_ONLY, "a const World takes only const terms");
        return {state_->storage, state_->workers};
    }

    /// The `T` of the entity with the lowest id, or null: for a component that only one entity has.
    template <class T>
    T* query_one() {
        const auto row = query<T>().first();
        return row ? &std::get<0>(*row) : nullptr;
    }
    template <class T>
    const T* query_one() const {
        const auto row = query<const T>().first();
        return row ? &std::get<0>(*row) : nullptr;
    }

    // Hooks run during a flush, and may queue commands. If one throws, the flush finishes and then throws.

    /// After an entity gains `T`.
    template <class T>
    void on_add(ComponentHook hook, HookOptions options = {}) {
        state_->storage.record_of(component_type<T>).on_add.push_back(hook_for<T>(std::move(hook), options));
    }
    /// Before an entity loses `T`, or is despawned with it.
    template <class T>
    void on_remove(ComponentHook hook, HookOptions options = {}) {
        state_->storage.add_remove_hook(component_type<T>, hook_for<T>(std::move(hook), options));
    }
    /// After `set` or `add_component` overwrites a `T`. See also `Watched`.
    template <class T>
    void on_write(ComponentHook hook, HookOptions options = {}) {
        state_->storage.record_of(component_type<T>)
            .on_write.push_back(hook_for<T>(std::move(hook), options));
    }
    /// After entities are despawned, with as many of one side at a time as possible.
    void on_despawn(DespawnHook hook, HookOptions options = {}) {
        state_->storage.add_despawn_hook({std::move(hook), options});
    }

    // Resources: at most one of each type. They are destroyed newest first, after the components.

    /// Takes a value or a std::unique_ptr, and replaces what was there. It is found under `Key`, which is its
    /// own type unless a base is named. A plain value takes the old one's address, so references stay good.
    template <class Key = void, class Value = Key>
    auto& insert_resource(Value&& resource) {
        using Given = std::remove_cvref_t<Value>;
        if constexpr (!detail::IS_INSTANCE<Given, std::unique_ptr>) {
            using Made = std::conditional_t<std::is_void_v<Key> || std::is_base_of_v<Key, Given>, Given, Key>;
            auto made = std::make_unique<Made>(std::forward<Value>(resource));
            if constexpr (IS_REPLACED_IN_PLACE<Key, Made>) {
                if (Made* old = get_resource<Made>()) {
                    check_resource_change(resource_type<Made>);
                    std::destroy_at(old);
                    return *std::construct_at(old, std::move(*made));
                }
            }
            return insert_resource<Key>(std::move(made));
        } else {
            using Made = typename Given::element_type;
            using Stored = std::conditional_t<std::is_void_v<Key>, Made, Key>;
            static_assert(std::is_same_v<Stored, Made> || std::has_virtual_destructor_v<Stored>,
                          "a resource's base class needs a virtual destructor");
            Stored* stored = std::unique_ptr<Stored>(std::forward<Value>(resource)).release();
            put_resource(resource_type<Stored>,
                         {stored, [](void* value) { delete static_cast<Stored*>(value); }});
            return *stored;
        }
    }

    /// The resource, made from `arguments` if there is none: the start of an idempotent set-up call.
    template <class T, class... Arguments>
    T& ensure_resource(Arguments&&... arguments) {
        if (T* known = get_resource<T>()) return *known;
        return insert_resource(std::make_unique<T>(std::forward<Arguments>(arguments)...));
    }

    /// Null if there is none.
    template <class T>
    T* get_resource() {
        return static_cast<T*>(state_->resources.find(resource_type<std::remove_const_t<T>>));
    }
    template <class T>
    const T* get_resource() const {
        return const_cast<World*>(this)->get_resource<T>();
    }

    /// Throws if there is none.
    template <class T>
    T& resource() {
        T* known = get_resource<T>();
        if (!known) detail::throw_missing_resource(resource_type<std::remove_const_t<T>>);
        return *known;
    }
    template <class T>
    const T& resource() const {
        return const_cast<World*>(this)->resource<T>();
    }

    template <class T>
    bool has_resource() const {
        return get_resource<T>() != nullptr;
    }

    /// Hands the resource back, or null.
    template <class T>
    std::unique_ptr<T> remove_resource() {
        return std::unique_ptr<T>(static_cast<T*>(take_resource(resource_type<T>).release()));
    }

    // Events

    template <class E>
    void emit(E event) {
        const detail::Audience audience =
            audience_now(event_type<E>.side == Side::Simulation && is_rendering());
        detail::emit(state_->events.channel<E>(), audience, std::move(event));
    }

    /// Like `emit`, but render systems do not see it: for input, of which they have their own view.
    template <class E>
    void emit_to_simulation(E event) {
        const detail::Audience audience = audience_now(true);
        detail::emit(state_->events.channel<E>(), audience, std::move(event));
    }

    /// For a resource that emits from the simulation. Like a query, it is good as long as its world.
    template <class E>
    EventWriter<E> event_writer() {
        return {state_->events.channel<E>(), detail::Audience::Both};
    }

    /// In a simulation phase, this tick's events so far. Anywhere else, the whole frame's.
    template <class E>
    EventRange<E> read_events() const {
        detail::note_read<E>(*this);
        const detail::EventChannel* channel = state_->events.find(event_type<E>);
        if (!channel) return {};
        const auto& log = detail::log_of<E>(*channel, state_->activity == detail::Activity::Simulating);
        return EventRange<E>(log.from(log.window));
    }

    // Systems

    Scheduler& scheduler() { return *scheduler_; }
    const Scheduler& scheduler() const { return *scheduler_; }

    /// `where` is a Phase or a Place; see `Scheduler::add`.
    template <class Where, class Fn>
    SystemId system(const Where& where, Fn function, const SystemOptions& options = {},
                    std::source_location site = std::source_location::current()) {
        return scheduler_->add(where, std::move(function), options, site);
    }

    /// One headless frame: clears the events that `read_events` shows, runs all six phases, and flushes.
    void tick(float dt = FIXED_DT);
    /// Runs after each tick's flush, when no system is running: the place to take or restore a snapshot.
    void on_tick_end(WorldHook hook);
    /// Runs before each frame's render phases, as a render system would. Its local commands are then applied.
    void on_render_begin(WorldHook hook);
    /// How many ticks have begun.
    std::uint64_t tick_count() const { return state_->tick_count; }
    /// Whether a render phase is running.
    bool is_rendering() const { return state_->activity == detail::Activity::Rendering; }
    /// Whether the simulation's code is running: a tick, or the hooks of its flush, its end or a restore.
    bool is_simulating() const { return state_->storage.is_simulating; }
    /// Throws if it is, naming `call`: for one whose answer depends on local state.
    void check_outside_simulation(std::string_view call) const;
    /// Whether this tick has run before, or this restore is for ticks that have. The simulation must not
    /// depend on it: it is for what a tick does outside the world, such as printing.
    bool is_repeating() const { return state_->is_repeating; }

    /// From 1 to 256, counting the caller's. The default is one a core. It never changes a result.
    void set_threads(int count);
    int threads() const { return state_->workers.count(); }

    /// Covers the simulation's entities, and the reflected fields of their components and of its resources.
    /// Row order and the order in which types were first used play no part.
    std::uint64_t state_hash() const;

    /// Between ticks, with no commands queued. Throws, naming the type, if a value cannot be copied.
    Snapshot snapshot() const;
    /// Outside systems. It drops queued commands, runs no component hooks, and ends the life of every pointer
    /// to a component. The snapshot may be another world's. If a copy throws, the world is left as it was.
    /// What is local stays as it is, and an entity that comes back has its local components again.
    void restore(const Snapshot& snapshot, const RestoreOptions& options = {});
    /// After `restore`: for rebuilding whatever is derived from components.
    void on_restore(WorldHook hook);
    void on_restore(RestoreHook hook) { state_->on_restore.push_back(std::move(hook)); }
    /// Each snapshot keeps what `hook` returns, unless that is null, and an `on_restore` hook finds it there.
    void on_snapshot(SnapshotHook hook) { state_->on_snapshot.push_back(std::move(hook)); }
    /// For a module's own state that the hash leaves out, but snapshots and world images hold. `save` takes
    /// the world and returns a `std::shared_ptr<const T>`, and `load` takes the world and a `const T&`. A `T`
    /// with `static constexpr bool KEEL_IS_INPUT = true` is loaded only `with_input`. Its `keel_check()`, if
    /// it has one, refuses a bad value in an image.
    template <ReflectedStruct T, class Save, class Load>
    void keep_in_snapshots(Save save, Load load) {
        state_->keepers.push_back({
            .schema = schema_of<T>,
            .is_input = detail::KeptAsInput<T>,
            .save = std::move(save),
            .load = [load](World& world, const void* value) { load(world, *static_cast<const T*>(value)); },
            .check =
                []([[maybe_unused]] const void* value) {
                    if constexpr (requires { &T::keel_check; }) static_cast<const T*>(value)->keel_check();
                },
        });
    }

    // For scenes and tools, which meet types at run time.

    /// Any use of a type registers it. This is for a type that a file may hold before anything has used it.
    /// It also stands in for the set-up call that KEEL_NEEDS asks for, as on a server that draws nothing.
    template <class T>
    void register_component() {
        state_->storage.record_of(component_type<T>).is_expected = true;
    }
    /// For a module that brings a `T` without serving it. Files may then hold the type, but its set-up call
    /// is still asked for, except on the module's own entities: those that have one of `Markers`.
    template <class T, class... Markers>
    void declare_component() {
        auto& markers = state_->storage.record_of(component_type<T>).expected_beside;
        (markers.push_back(&component_type<Markers>), ...);
    }
    std::vector<const ComponentType*> component_types() const;
    std::vector<const Archetype*> archetypes() const;
    /// Oldest first.
    std::vector<ResourceValue> resources() const;
    /// What `read_events` shows, for each type that has any.
    std::vector<EventValues> events() const;
    /// `App::run` warns of each, once.
    std::vector<UnmetNeed> unmet_needs() const;
    /// Like `get`.
    const void* get_value(Entity entity, const ComponentType& type) const;
    /// Like `set`, with `edit` doing the writing in place.
    bool edit_value(Entity entity, const ComponentType& type, const std::function<void(void*)>& edit);
    /// What the next `count` spawns will return if no flush comes between, so that they can refer to each
    /// other.
    std::vector<Entity> upcoming_entities(std::size_t count, Side side = Side::Simulation) const {
        return state_->storage.table_of(side).upcoming(count);
    }

private:
    friend class FixedStepDriver;
    friend class detail::Slices;
    friend struct detail::SnapshotContents;
    friend struct detail::Ticks;
    friend const detail::Storage& detail::storage_of(const World& world);
    template <class W>
    friend class BasicWorldRef;

    /// Under a base class, the old resource may be of another type.
    template <class Key, class T>
    static constexpr bool IS_REPLACED_IN_PLACE =
        (std::is_void_v<Key> || std::is_same_v<Key, T>) && !std::is_polymorphic_v<T> &&
        std::is_nothrow_move_constructible_v<T>;

    template <class T>
    T* find(Entity entity) const {
        // Random lookups wait on memory, and the fewer instructions each has, the more of them wait together.
        // So all that does not depend on the entity is read first, where a loop can hoist it.
        const detail::Storage& storage = state_->storage;
        const std::span<const detail::Slot> slots = storage.entities.slots();
        detail::ComponentRecord* record = storage.find(component_type<std::remove_const_t<T>>);
        if (!record) [[unlikely]]
            return nullptr;
        std::byte* const* columns = record->columns.data();
        [[maybe_unused]] const detail::Lender lender = storage.lender_of(*record);
        const detail::Slot* slot = nullptr;
        if (entity.id() < slots.size()) [[likely]]
            slot = &slots[entity.id()];
        else
            slot = &storage.local_entities.find(entity);
        if (slot->generation != entity.generation()) [[unlikely]]
            return nullptr;
        T* column = reinterpret_cast<T*>(columns[slot->archetype]);
        if (!column) return nullptr;
        if constexpr (detail::Lent<T>) lender.lend(slot->archetype);
        return column + slot->row;
    }

    template <class T>
    static detail::Hook<ComponentHook> hook_for(ComponentHook hook, HookOptions options) {
        return {std::move(hook), {.local_too = options.local_too || component_type<T>.is_local()}};
    }

    /// Whether the next flush may bring it any, and a command can be queued to follow.
    bool may_gain_components(Entity entity) const;
    void report_write(const ComponentType& type, Entity entity);
    void check_resource_change(const ResourceType& type) const;
    void put_resource(const ResourceType& type, BoxedValue value);
    BoxedValue take_resource(const ResourceType& type);
    detail::Audience audience_now(bool is_for_simulation_only) const;
    void swap(World& other) noexcept;
    void shut_down();

    std::unique_ptr<detail::WorldState> state_;
    std::unique_ptr<Scheduler> scheduler_;
};

inline const detail::Storage& detail::storage_of(const World& world) {
    return world.state_->storage;
}

/// Follows a world when it is moved, as a `World&` would not. Like a query, it is good as long as that world.
template <class W>
class BasicWorldRef {
public:
    BasicWorldRef(W& world) : owner_(&world.state_->storage.world) {}

    W& operator*() const { return **owner_; }
    W* operator->() const { return *owner_; }
    operator W&() const { return **owner_; }

private:
    World* const* owner_;
};

using WorldRef = BasicWorldRef<World>;
using ConstWorldRef = BasicWorldRef<const World>;

} // namespace keel
