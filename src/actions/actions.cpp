#include "actions/lookup.hpp"
#include "actions/match_controls.hpp"
#include "combinations.hpp"
#include "core/overloaded.hpp"
#include "pushes.hpp"

namespace keel {
namespace {

using actions::named_in;
using actions::player_in;

/// What an action's controls add up to.
struct Reading {
    float strength = 0;
    bool any_down = false;
    bool any_pressed = false;
    bool any_released = false;
    bool any_held_throughout = false;
    std::optional<int> pressed_pad;

    void add(bool down, bool pressed, bool released, std::optional<float> push = {}) {
        strength = std::max(strength, push.value_or(down ? 1 : 0));
        any_down |= down;
        any_pressed |= pressed;
        any_released |= released;
        any_held_throughout |= down && !pressed;
    }

    template <class PadControl>
    void add_on_pads(PadControl control, const InputState& input, std::bitset<MAX_GAMEPADS> pads) {
        for (int slot = 0; slot < MAX_GAMEPADS; ++slot) {
            if (!pads[static_cast<std::size_t>(slot)]) continue;
            const GamepadState& pad = input.gamepad(slot);
            std::optional<float> push;
            if constexpr (std::is_same_v<PadControl, GamepadTilt>) push = pad.strength(control);
            add(pad.is_down(control), pad.is_pressed(control), pad.is_released(control), push);
            if (pad.is_pressed(control)) pressed_pad = slot;
        }
    }

    void add(const SingleControl& control, const InputState& input, std::bitset<MAX_GAMEPADS> pads) {
        std::visit(Overloaded{
                       [&](Key key) {
                           add(input.is_key_down(key), input.is_key_pressed(key), input.is_key_released(key));
                       },
                       [&](MouseButton button) {
                           add(input.is_mouse_down(button), input.is_mouse_pressed(button),
                               input.is_mouse_released(button));
                       },
                       [&](MouseWheel way) {
                           const bool turned =
                               way == MouseWheel::Up ? input.scroll().y > 0 : input.scroll().y < 0;
                           add(false, turned, turned);
                       },
                       [&](auto on_pad) { add_on_pads(on_pad, input, pads); },
                   },
                   control);
    }

    void add(const Control& control, const detail::Combinations& combinations, const InputState& input,
             std::bitset<MAX_GAMEPADS> pads) {
        const SingleControl last = actions::ControlParts(control).last();
        const detail::Combinations::Outcome* outcome = combinations.find(control);
        if (!outcome) return add(last, input, pads);
        Reading alone;
        alone.add(last, input, pads);
        // A stick that is not yet down belongs to the plain binding.
        const bool has_strength =
            outcome->is_down || (!alone.any_down && !std::holds_alternative<Combination>(control));
        add(outcome->is_down, outcome->is_pressed, outcome->is_released, has_strength ? alone.strength : 0);
        if (outcome->is_pressed && is_on_gamepad(control)) pressed_pad = outcome->pad;
    }
};

} // namespace

struct HeldAction {
    std::vector<Control> controls{};
    bool is_down = false;
};
KEEL_REFLECT(keel::HeldAction, controls, is_down)

struct HeldActionsOfPlayer {
    std::map<std::string, HeldAction> actions{};
    std::optional<int> gamepad{};
};
KEEL_REFLECT(keel::HeldActionsOfPlayer, actions, gamepad)

/// What one tick leaves of Actions to the next.
struct HeldActions {
    std::vector<HeldActionsOfPlayer> players{};

    static constexpr bool KEEL_IS_INPUT = true;
};
KEEL_REFLECT(keel::HeldActions, players)

/// The rest of that, apart since world images have the layout of HeldActions in them.
struct HeldPushesAndCombinations {
    std::vector<detail::Pushed> pushes{};
    /// By player, up to the last who has any.
    std::vector<detail::CombinationState> combinations{};

    static constexpr bool KEEL_IS_INPUT = true;
    void keel_check() const { std::ranges::for_each(pushes, &detail::Pushed::keel_check); }
};
KEEL_REFLECT(keel::HeldPushesAndCombinations, pushes, combinations)

namespace detail {
KEEL_REFLECT(keel::detail::CombinationState, held, active)
}

void Actions::keep_pushes_and_combinations_in_snapshots(World& world) {
    using Held = HeldPushesAndCombinations;
    const auto save = [nothing = std::make_shared<const Held>()](World& owner) {
        Held held;
        for (std::size_t index = 0; const Player& player : owner.resource<Actions>().of_ticks_) {
            for (const auto& [name, state] : player.actions)
                if (state.push != detail::Push())
                    held.pushes.push_back({static_cast<int>(index), name, state.push});
            if (!player.combinations.held.empty()) {
                held.combinations.resize(index);
                held.combinations.push_back(player.combinations);
            }
            ++index;
        }
        return held.pushes.empty() && held.combinations.empty()
                   ? nothing
                   : std::make_shared<const Held>(std::move(held));
    };
    // Loading HeldActions has cleared both.
    const auto load = [](World& owner, const Held& held) {
        View& view = owner.resource<Actions>().of_ticks_;
        for (std::size_t index = 0; index < std::min(view.size(), held.combinations.size()); ++index)
            view[index].combinations = held.combinations[index];
        for (const auto& [player, action, push] : held.pushes)
            if (player >= 0 && player < std::ssize(view) && player_in(view, player).actions.contains(action))
                player_in(view, player).actions.at(action).push = push;
    };
    world.keep_in_snapshots<Held>(save, load);
}

void Actions::keep_in_snapshots(World& world) {
    const auto is_same = [](const Player& player, const HeldActionsOfPlayer& saved) {
        return player.gamepad == saved.gamepad &&
               std::ranges::equal(player.actions, saved.actions, [](const auto& now, const auto& then) {
                   return now.second.is_down == then.second.is_down &&
                          now.second.controls == then.second.controls;
               });
    };
    // Most ticks change none of it, and then share the last copy.
    const auto save = [is_same, last = std::make_shared<const HeldActions>()](World& owner) mutable {
        const View& view = owner.resource<Actions>().of_ticks_;
        if (std::ranges::equal(view, last->players, is_same)) return last;
        HeldActions held;
        for (const Player& player : view) {
            HeldActionsOfPlayer& saved =
                held.players.emplace_back(HeldActionsOfPlayer{.gamepad = player.gamepad});
            for (const auto& [name, state] : player.actions)
                saved.actions[name] = {state.controls, state.is_down};
        }
        return last = std::make_shared<const HeldActions>(std::move(held));
    };
    const auto load = [](World& owner, const HeldActions& held) {
        View& view = owner.resource<Actions>().of_ticks_;
        for (std::size_t index = 0; index < std::min(view.size(), held.players.size()); ++index) {
            const auto& [saved, gamepad] = held.players[index];
            view[index].gamepad = gamepad >= 0 && gamepad < MAX_GAMEPADS ? gamepad : std::nullopt;
            view[index].combinations = {};
            for (auto& [name, state] : view[index].actions)
                if (const auto found = saved.find(name); found != saved.end())
                    state = {.controls = found->second.controls, .is_down = found->second.is_down};
        }
    };
    world.keep_in_snapshots<HeldActions>(save, load);
    keep_pushes_and_combinations_in_snapshots(world);
}

Actions::Actions(const ActionOptions& options) : axes_(options.axes) {
    for (const Bindings& bindings : actions::default_bindings(options)) {
        auto& states = of_ticks_.emplace_back().actions;
        for (const auto& [action, controls] : bindings) states[action].controls = controls;
    }
    of_frames_ = of_ticks_;
}

const Actions::Player& Actions::player_of(PlayerNumber number) const {
    const View& local = is_in_tick_ ? of_ticks_ : of_frames_;
    const bool is_online = is_in_tick_ ? is_tick_online_ : local_player_.has_value();
    if (is_online && !is_in_tick_ && (!number || number == local_player_)) return local.front();
    const int player = number.value_or(0);
    const bool is_remote = is_online || (player >= std::ssize(local) && of_match_.size() > local.size());
    if (!is_remote) return player_in(local, player);
    return player_in(of_match_, player, "setup_online");
}

const Actions::State& Actions::state(std::string_view action, PlayerNumber player) const {
    return named_in(player_of(player).actions, action);
}

std::optional<int> Actions::gamepad(PlayerNumber player) const {
    return player_of(player).gamepad;
}

float Actions::axis(std::string_view name, PlayerNumber player) const {
    const ActionAxis& ends = named_in(axes_, name, "axis");
    return strength(ends.positive, player) - strength(ends.negative, player);
}

Vec2 Actions::vector(std::string_view x_axis, std::string_view y_axis, PlayerNumber player) const {
    const Vec2 push{axis(x_axis, player), axis(y_axis, player)};
    return push / std::max(glm::length(push), 1.0F);
}

void Actions::update(View& view, const InputState& input) {
    for (int player = 0; player < std::ssize(view); ++player) {
        std::bitset<MAX_GAMEPADS> pads;
        for (int pad = 0; pad < MAX_GAMEPADS; ++pad)
            pads[static_cast<std::size_t>(pad)] = actions::has_pad(player, view.size(), pad);
        update(player_in(view, player), input, pads);
    }
}

void Actions::update(Player& player, const InputState& input, std::bitset<MAX_GAMEPADS> pads) {
    detail::Combinations combinations(input, pads);
    for (const auto& [name, state] : player.actions)
        for (const Control& control : state.controls)
            if (const auto* combination = std::get_if<Combination>(&control)) combinations.add(*combination);
    combinations.resolve(player.combinations);

    for (auto& [name, state] : player.actions) {
        Reading reading;
        for (const Control& control : state.controls) reading.add(control, combinations, input, pads);
        const detail::Push push = take_edges(state.push);
        reading.add(push.is_down, push.is_pressed, push.is_released, push.strength);
        // Losing a held control to a rebinding is a release too.
        state.is_released =
            (reading.any_released || (state.is_down && !reading.any_down)) && !reading.any_held_throughout;
        state.is_pressed = reading.any_pressed && !reading.any_held_throughout;
        state.is_down = reading.any_down;
        state.strength = reading.strength;
        if (reading.any_pressed) player.gamepad = reading.pressed_pad;
    }
    if (player.gamepad && !input.gamepad(*player.gamepad).is_connected()) player.gamepad.reset();
    player.mouse_delta = input.mouse_delta();
    player.mouse_world_position = input.mouse_world_position();
}

void Actions::begin_tick(const Input& input, const EventRange<Rebound>& changes,
                         const EventRange<detail::Pushed>& pushes) {
    is_in_tick_ = true;
    is_tick_online_ = input.is_online();
    for (const Rebound& change : changes)
        named_in(player_in(of_ticks_, change.player).actions, change.action).controls = change.controls;
    for (const detail::Pushed& pushed : pushes) {
        pushed.keel_check();
        named_in(player_in(of_ticks_, pushed.player).actions, pushed.action).push = pushed.push;
    }
    if (!is_tick_online_) update(of_ticks_, input.state_of(0));
}

void Actions::begin_frame(const InputState& input, const Rebinder& rebinder) {
    is_in_tick_ = false;
    for (int player = 0; player < std::ssize(of_frames_); ++player)
        for (auto& [action, state] : player_in(of_frames_, player).actions)
            state.controls = rebinder.bindings(player).at(action);
    rebinder.pushes().show_to_frame(*this);
    if (local_player_)
        update(of_frames_.front(), input, std::bitset<MAX_GAMEPADS>().set());
    else
        update(of_frames_, input);
}

Rebinder& setup_actions(World& world, const ActionOptions& options) {
    if (Rebinder* known = world.get_resource<Rebinder>()) return *known;
    world.ensure_resource<Actions>(options);
    if (const auto* match = world.get_resource<detail::MatchControls>())
        match->attach(world.resource<Actions>());
    Rebinder& made = world.ensure_resource<Rebinder>(world, options);
    world.system(places::TICK_ACTIONS,
                 [](Actions& named, const Input& input, EventReader<Rebound> changes,
                    EventReader<detail::Pushed> pushes) { named.begin_tick(input, changes, pushes); });
    world.system(places::FRAME_ACTIONS, [](Actions& named, const InputState& input,
                                           const Rebinder& rebinder) { named.begin_frame(input, rebinder); });
    Actions::keep_in_snapshots(world);
    // Going back in time does not undo the player's choice of keys.
    world.resource<Input>().on_take([](World& owner) {
        auto& input = owner.resource<Input>();
        auto& rebinder = owner.resource<Rebinder>();
        if (input.is_catching_up()) rebinder.report_again();
        rebinder.pushes().report_to_tick(owner.resource<Actions>(), input);
    });
    return made;
}

} // namespace keel
