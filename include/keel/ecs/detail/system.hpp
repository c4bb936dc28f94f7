// Turns a function into a system: each parameter's type says what it is given and what it touches.
#pragma once

#include <keel/ecs/access.hpp>
#include <keel/ecs/detail/world_state.hpp>
#include <keel/ecs/events.hpp>
#include <keel/ecs/phase.hpp>
#include <keel/ecs/query.hpp>

#include <memory>
#include <utility>

namespace keel::detail {

/// What a parameter is built from.
struct Binding {
    WorldState& world;
    Phase phase;
    Access& access;
};

/// These are handles, so a system may take them by value or by reference.
template <class T>
concept HandleParameter = IS_INSTANCE<T, Query> || IS_INSTANCE<T, Removed> || IS_INSTANCE<T, EventReader> ||
                          IS_INSTANCE<T, ConfirmedEventReader> || IS_INSTANCE<T, EventWriter>;

template <class T>
concept ResourceTarget =
    (std::is_class_v<T> || std::is_enum_v<T>) && !HandleParameter<std::remove_const_t<T>> &&
    !std::is_same_v<const T, const World> && !std::is_same_v<const T, const Commands> &&
    !std::is_same_v<const T, const LocalCommands>;

template <class P>
struct Parameter {
    using Bare = std::remove_cvref_t<std::remove_pointer_t<P>>;
    static constexpr bool IS_NUMBER = std::is_arithmetic_v<Bare>;
    static constexpr bool IS_ENGINE =
        std::is_same_v<Bare, World> || std::is_same_v<Bare, Commands> || std::is_same_v<Bare, LocalCommands>;
    static_assert(!IS_NUMBER, "a system takes dt as a plain float, and no other number");
    static_assert(!IS_ENGINE, "a system takes keel::World& and keel::Commands& by reference");
    static_assert(
        IS_NUMBER || IS_ENGINE,
        "a system takes a resource as T&, const T&, T* or const T*, and components through a keel::Query");
};

template <>
struct Parameter<float> {
    explicit Parameter(const Binding& /*binding*/) {}
    static float get(World& /*world*/, float dt) { return dt; }
};

template <class W>
    requires std::is_same_v<const W, const World>
struct Parameter<W&> {
    explicit Parameter(const Binding& binding) { binding.access.run_alone(); }
    static W& get(World& world, float /*dt*/) { return world; }
};

template <>
struct Parameter<Commands&> {
    Commands& commands;

    explicit Parameter(const Binding& binding) : commands(binding.world.commands) {
        binding.access.commands();
    }
    Commands& get(World& /*world*/, float /*dt*/) const { return commands; }
};

template <>
struct Parameter<LocalCommands&> {
    LocalCommands& commands;

    explicit Parameter(const Binding& binding) : commands(binding.world.local_commands) {
        binding.access.local_commands();
    }
    LocalCommands& get(World& /*world*/, float /*dt*/) const { return commands; }
};

template <class... Terms>
void declare_query(Access& access) {
    [[maybe_unused]] constexpr Side OF_ENTITIES =
        Signature<Terms...>::IS_ONLY_LOCAL ? Side::Local : Side::Simulation;
    [&]<class... Ts>(TypeList<Ts...>) {
        (access.component<typename Term<Ts>::Stored>(OF_ENTITIES), ...);
    }(typename Signature<Terms...>::Yielded{});
}

template <class... Terms>
struct Parameter<Query<Terms...>> {
    Query<Terms...> query;

    explicit Parameter(const Binding& binding) : query(binding.world.storage, binding.world.workers) {
        declare_query<Terms...>(binding.access);
    }
    Query<Terms...>& get(World& /*world*/, float /*dt*/) { return query; }
};

template <class... Terms>
    requires(WatchingTerm<Terms> || ...)
struct Parameter<Query<Terms...>> {
    std::optional<Selection> selection;
    std::optional<Query<Terms...>> query;

    explicit Parameter(const Binding& binding) {
        declare_query<Terms...>(binding.access);
        (declare_comparison<Terms>(binding.access), ...);
    }
    template <class T>
    static void declare_comparison([[maybe_unused]] Access& access) {
        if constexpr (requires { typename Term<T>::Compared; })
            access.component<typename Term<T>::Compared>();
    }
    void watch(const Watcher& watcher) {
        QueryState& state = watcher.world.storage.query(Signature<Terms...>::SHAPE);
        selection.emplace(watcher, state, watch_terms<Terms...>, !Query<Terms...>::IS_READ_ONLY);
        query.emplace(state, watcher.world.workers, *selection);
    }
    Query<Terms...>& get(World& /*world*/, float /*dt*/) {
        selection->before_run();
        return *query;
    }
    void finish() { selection->after_run(); }
};

template <class T>
struct Parameter<Removed<T>> {
    std::optional<Departures> departures;
    Removed<T> removed;

    explicit Parameter(const Binding& /*binding*/) {}
    void watch(const Watcher& watcher) {
        departures.emplace(watcher, watch_term<WatchKind::Removed, std::remove_const_t<T>>());
    }
    Removed<T>& get(World& /*world*/, float /*dt*/) { return removed = Removed<T>(departures->find()); }
};

template <class E, class Reader>
struct ReaderParameter {
    EventCursor cursor;
    Reader reader;

    ReaderParameter(const Binding& binding, EventLog& log) : cursor(log) { binding.access.event<const E>(); }
    Reader& get(World& world, float /*dt*/) {
        note_read<E>(world);
        return reader = Reader(static_cast<const TypedEventLog<E>&>(cursor.log()).from(cursor.catch_up()));
    }
    void skip() { cursor.catch_up(); }
};

template <class E>
struct Parameter<EventReader<E>> : ReaderParameter<E, EventReader<E>> {
    explicit Parameter(const Binding& binding)
        : ReaderParameter<E, EventReader<E>>(
              binding, log_of<E>(binding.world.events.channel<E>(), !is_render_phase(binding.phase))) {}
};

/// Throws for a simulation phase.
EventLog& confirmed_log_for(const Binding& binding, const EventChannel& channel);

template <class E>
struct Parameter<ConfirmedEventReader<E>> : ReaderParameter<E, ConfirmedEventReader<E>> {
    explicit Parameter(const Binding& binding)
        : ReaderParameter<E, ConfirmedEventReader<E>>(
              binding, confirmed_log_for(binding, binding.world.events.channel<E>())) {}
};

template <class E>
struct Parameter<EventWriter<E>> {
    EventWriter<E> writer;

    explicit Parameter(const Binding& binding)
        : writer(binding.world.events.channel<E>(),
                 is_render_phase(binding.phase) ? Audience::Render : Audience::Both) {
        binding.access.event<E>();
    }
    EventWriter<E>& get(World& /*world*/, float /*dt*/) { return writer; }
};

template <class T>
    requires HandleParameter<std::remove_const_t<T>>
struct Parameter<T&> : Parameter<std::remove_const_t<T>> {
    using Parameter<std::remove_const_t<T>>::Parameter;
};

template <ResourceTarget T>
struct Parameter<T*> {
    const ResourceSlot& slot;

    explicit Parameter(const Binding& binding)
        : slot(binding.world.resources.slot(resource_type<std::remove_const_t<T>>)) {
        binding.access.resource<T>();
    }
    T* get(World& /*world*/, float /*dt*/) const { return static_cast<T*>(slot.value.get()); }
};

template <ResourceTarget T>
struct Parameter<T&> : Parameter<T*> {
    using Parameter<T*>::Parameter;
    T& get(World& world, float dt) const {
        if (!this->slot.value) throw_missing_resource(*this->slot.type);
        return *Parameter<T*>::get(world, dt);
    }
};

/// A system's function, or its condition, bound to one world.
class Routine {
public:
    Routine();
    Routine(const Routine&) = delete;
    Routine& operator=(const Routine&) = delete;
    virtual ~Routine();

    /// A condition's answer; true for a system.
    virtual bool run(World& world, float dt) = 0;
    /// Drops the backlog of its event readers.
    virtual void skip() = 0;

    Access access;
    bool has_captures = false;
};

template <class P>
[[gnu::always_inline]] inline void
watch_parameter([[maybe_unused]] P& parameter, [[maybe_unused]] Routine& routine,
                [[maybe_unused]] WorldState& world, [[maybe_unused]] Phase phase) {
    if constexpr (requires { &P::watch; })
        parameter.watch({world, routine.access, is_render_phase(phase), routine.has_captures});
}

template <class P>
[[gnu::always_inline]] inline void finish_parameter([[maybe_unused]] P& parameter) {
    if constexpr (requires { parameter.finish(); }) parameter.finish();
}

template <class P>
[[gnu::always_inline]] inline void skip_parameter([[maybe_unused]] P& parameter) {
    if constexpr (requires { parameter.skip(); }) parameter.skip();
}

/// Bases in place of a std::tuple, which takes several times as long to compile.
template <std::size_t Index, class P>
struct NumberedParameter {
    Parameter<P> parameter;
};

template <bool IsCondition, class Fn, class Indices, class... Ps>
class BoundRoutine;

template <bool IsCondition, class Fn, std::size_t... Is, class... Ps>
class BoundRoutine<IsCondition, Fn, std::index_sequence<Is...>, Ps...> final : public Routine,
                                                                               NumberedParameter<Is, Ps>... {
public:
    BoundRoutine(Fn function, [[maybe_unused]] WorldState& world, [[maybe_unused]] Phase phase)
        : NumberedParameter<Is, Ps>{Parameter<Ps>(Binding{world, phase, access})}...,
          function_(std::move(function)) {
        has_captures = !std::is_empty_v<Fn> && !std::is_pointer_v<Fn>;
        // Only now is all of its access known.
        (watch_parameter(NumberedParameter<Is, Ps>::parameter, *this, world, phase), ...);
    }

    bool run([[maybe_unused]] World& world, [[maybe_unused]] float dt) override {
        bool answer = true;
        if constexpr (IsCondition)
            answer = static_cast<bool>(function_(NumberedParameter<Is, Ps>::parameter.get(world, dt)...));
        else
            function_(NumberedParameter<Is, Ps>::parameter.get(world, dt)...);
        (finish_parameter(NumberedParameter<Is, Ps>::parameter), ...);
        return answer;
    }

    void skip() override { (skip_parameter(NumberedParameter<Is, Ps>::parameter), ...); }

private:
    Fn function_;
};

// Declared only, to deduce the parameters of a function or of a call operator.
template <class Result, class... Ps>
TypeList<Ps...> parameters_of(Result (*)(Ps...));
template <class Result, class Fn, class... Ps>
TypeList<Ps...> parameters_of(Result (Fn::*)(Ps...));
template <class Result, class Fn, class... Ps>
TypeList<Ps...> parameters_of(Result (Fn::*)(Ps...) const);
template <class Fn>
auto parameters_of(const Fn&) -> decltype(parameters_of(&Fn::operator()));

template <bool IsCondition, class Fn, class... Ps>
BoundRoutine<IsCondition, Fn, std::index_sequence_for<Ps...>, Ps...> routine_for(TypeList<Ps...>);

template <bool IsCondition, class Fn>
std::unique_ptr<Routine> bind_routine(Fn function, WorldState& world, Phase phase) {
    if constexpr (requires { parameters_of(function); }) {
        using Bound = decltype(routine_for<IsCondition, Fn>(parameters_of(function)));
        return std::unique_ptr<Routine>(new Bound(std::move(function), world, phase));
    } else {
        static_assert(sizeof(Fn) == 0,
                      "a system is a function or a lambda whose parameters all have written types, not auto");
        return nullptr;
    }
}

} // namespace keel::detail
