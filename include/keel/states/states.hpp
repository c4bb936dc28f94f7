// Game states, such as the title screen and play. Each is a value of an enum with KEEL_REFLECT_ENUM, and a
// world can have one machine for each such enum.
#pragma once

#include <keel/ecs/world.hpp>

#include <optional>
#include <string>

namespace keel {

namespace places {
/// In the order of a change: requests are taken, `on_exit` systems run, the state changes and its scoped
/// entities go, `on_enter` systems run, and what they spawned comes alive.
inline constexpr Place STATES_BEGIN{"states begin", Phase::PreUpdate, -720};
inline constexpr Place STATES_SWITCH{"states switch", Phase::PreUpdate, -710};
inline constexpr Place STATES_END{"states end", Phase::PreUpdate, -700};
} // namespace places

template <class E>
concept StateEnum = std::is_enum_v<E> && requires { keel_reflect(Tag<E>{}); };

/// An event that asks for a change at the start of a tick. A simulation system emits it, and a render system
/// gives it to `Input::inject`. Of several, the last wins. Asking for the current state leaves and enters it.
template <StateEnum E>
struct ChangeState {
    E to{};

    friend constexpr Side keel_side(Tag<ChangeState>) { return Side::Simulation; }
};

/// A component: the entity, with its children, is despawned when `state` is left.
template <StateEnum E>
struct StateScoped {
    E state{};
};

namespace detail {

enum class StateStage { Unborn, Settled, Leaving, Entering };

/// A template's name in files and in the hash, such as "keel::State<Screen>".
template <class T, class E>
Schema state_schema(std::string_view family, std::initializer_list<shape::Field> fields) {
    static const std::string name = std::string(family) + "<" + std::string(schema_of<E>().name) + ">";
    return struct_schema(name, fields, false, maker_of<T>());
}

/// One machine's part at STATES_SWITCH and at STATES_END. Each returns whether the machine is changing.
struct StateMachine {
    std::string_view name;
    bool (*switch_state)(World&) = nullptr;
    bool (*settle)(World&) = nullptr;
    void (*end_local_scopes)(World&) = nullptr;
};

void add_state_machine(World& world, const StateMachine& machine);
/// After a load: queues the despawning of the local entities whose states are not the current ones.
void end_local_scopes(World& world);
/// False if this tick has changed that machine before. The local entities that are scoped now came after
/// that.
bool is_new_change(std::string_view machine);

template <class E>
struct StateSteps;

} // namespace detail

/// A resource: where the machine of `E` stands.
template <StateEnum E>
class State {
public:
    explicit State(E first = {}) : current_(first), next_(first) {}

    E current() const { return current_; }
    /// In an `on_enter` system, the state that was left. Nothing in the first state.
    std::optional<E> previous() const { return previous_; }
    /// In an `on_exit` system, the state that is coming. Otherwise the current one.
    E next() const { return next_; }

    friend Schema keel_reflect(Tag<State>) {
        return detail::state_schema<State, E>("keel::State",
                                              {detail::field<State, &State::current_>("current"),
                                               detail::field<State, &State::previous_>("previous"),
                                               detail::field<State, &State::next_>("next"),
                                               detail::field<State, &State::stage_>("stage")});
    }

private:
    friend struct detail::StateSteps<E>;

    E current_;
    std::optional<E> previous_;
    E next_;
    detail::StateStage stage_ = detail::StateStage::Unborn;
};

template <class E>
constexpr detail::Needs<> keel_needs(Tag<State<E>>) {
    return {"keel::setup_states"};
}

template <class E>
constexpr detail::Needs<> keel_needs(Tag<StateScoped<E>>) {
    return {"keel::setup_states"};
}

template <class E>
constexpr detail::Needs<> keel_needs(Tag<ChangeState<E>>) {
    return {"keel::setup_states"};
}

template <class E>
Schema keel_reflect(Tag<ChangeState<E>>) {
    return detail::state_schema<ChangeState<E>, E>(
        "keel::ChangeState", {detail::field<ChangeState<E>, &ChangeState<E>::to>("to")});
}

template <class E>
Schema keel_reflect(Tag<StateScoped<E>>) {
    return detail::state_schema<StateScoped<E>, E>(
        "keel::StateScoped", {detail::field<StateScoped<E>, &StateScoped<E>::state>("state")});
}

namespace detail {

template <class E>
struct StateSteps {
    static void take_requests(State<E>& state, EventReader<ChangeState<E>> requests) {
        if (requests.empty()) return;
        state.next_ = requests.back().to;
        if (state.stage_ != StateStage::Unborn) state.stage_ = StateStage::Leaving;
    }

    static bool switch_state(World& world) {
        auto& state = world.resource<State<E>>();
        if (state.stage_ == StateStage::Settled) return false;
        if (state.stage_ == StateStage::Leaving) {
            // What the exit systems spawned may be scoped too.
            world.flush();
            const bool ends_local = is_new_change(schema_of<E>().name);
            for (const auto [entity, scope, local] :
                 world.query<Entity, const StateScoped<E>, Optional<const Local>>())
                if (scope.state == state.current_ && (!local || ends_local)) world.despawn(entity);
            state.previous_ = state.current_;
        }
        state.current_ = state.next_;
        state.stage_ = StateStage::Entering;
        return true;
    }

    static bool settle(World& world) {
        return std::exchange(world.resource<State<E>>().stage_, StateStage::Settled) != StateStage::Settled;
    }

    static void end_local_scopes(World& world) {
        const E current = world.resource<State<E>>().current_;
        for (const auto [entity, scope] : world.query<Entity, const StateScoped<E>, With<Local>>())
            if (scope.state != current) world.despawn(entity);
    }

    static Condition is_at(StateStage stage, E which) {
        return [=](const State<E>& state) { return state.stage_ == stage && state.current_ == which; };
    }
};

template <class E, class Fn>
SystemId add_state_system(World& world, StateStage stage, E state, Fn function, std::source_location site) {
    const bool is_exit = stage == StateStage::Leaving;
    return world.system(Phase::PreUpdate, std::move(function),
                        {.after = {is_exit ? places::STATES_BEGIN : places::STATES_SWITCH},
                         .before = {is_exit ? places::STATES_SWITCH : places::STATES_END},
                         .run_if = StateSteps<E>::is_at(stage, state)},
                        site);
}

} // namespace detail

/// Starts a machine, which enters `first` in the next tick. Later calls for the same enum change nothing.
template <StateEnum E>
const State<E>& setup_states(World& world, E first) {
    using Steps = detail::StateSteps<E>;
    if (const auto* known = world.get_resource<State<E>>()) return *known;
    const std::string_view name = schema_of<State<E>>().name;
    world.register_component<StateScoped<E>>();
    world.system(Place{name, Phase::PreUpdate, places::STATES_BEGIN.rank - 1}, Steps::take_requests);
    detail::add_state_machine(world, {name, Steps::switch_state, Steps::settle, Steps::end_local_scopes});
    return world.ensure_resource<State<E>>(first);
}

template <class E>
    requires(!StateEnum<E>)
void setup_states(World& /*world*/, E /*first*/) {
    static_assert(StateEnum<E>,
                  "a state is a value of an enum with KEEL_REFLECT_ENUM(Type, First, Second, ...)");
}

/// For `run_if`: true in any of these states.
template <StateEnum E, std::same_as<E>... More>
Condition in_state(E state, More... more) {
    const auto is_in = [=](const State<E>& now) {
        return ((now.current() == state) || ... || (now.current() == more));
    };
    return Condition(is_in).parallel();
}

/// Adds a system that runs once each time `state` is entered.
template <StateEnum E, class Fn>
SystemId on_enter(World& world, E state, Fn function,
                  std::source_location site = std::source_location::current()) {
    return detail::add_state_system(world, detail::StateStage::Entering, state, std::move(function), site);
}

/// Adds a system that runs once each time `state` is left, while its scoped entities are still alive.
template <StateEnum E, class Fn>
SystemId on_exit(World& world, E state, Fn function,
                 std::source_location site = std::source_location::current()) {
    return detail::add_state_system(world, detail::StateStage::Leaving, state, std::move(function), site);
}

} // namespace keel
