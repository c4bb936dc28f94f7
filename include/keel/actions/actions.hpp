#pragma once

#include <keel/actions/bindings.hpp>
#include <keel/actions/rebinder.hpp>
#include <keel/input/input.hpp>

#include <filesystem>

namespace keel {

namespace detail {
class MatchControls;
struct Pushed;

/// What `Rebinder::push` has made of one action, with the edges since its reader last looked.
struct Push {
    float strength = 0;
    bool is_down = false;
    bool is_pressed = false;
    bool is_released = false;

    bool operator==(const Push&) const = default;
};

/// What one update leaves to the next of the controls that end a combination.
struct CombinationState {
    /// Those that are down.
    std::vector<SingleControl> held{};
    /// The bindings, plain or combined, that got their presses and are still down.
    std::vector<Control> active{};

    bool operator==(const CombinationState&) const = default;
};
} // namespace detail

namespace places {
/// Works out Actions from InputState, for this tick and for this frame.
inline constexpr Place TICK_ACTIONS{"tick actions", Phase::PreUpdate, -890};
inline constexpr Place FRAME_ACTIONS{"frame actions", Phase::PreRender, -890};
} // namespace places

/// Two opposite actions, by name, so that each end is rebound like any other action.
struct ActionAxis {
    std::string negative{};
    std::string positive{};
};

struct ActionOptions {
    /// The default bindings of one to MAX_GAMEPADS players. Each has the pad with their number, except that a
    /// sole player has them all.
    std::vector<Bindings> players{};
    std::map<std::string, ActionAxis, std::less<>> axes{};
    /// Where the players' changes are kept, in the UserSettings folder. Empty keeps nothing.
    std::filesystem::path file = "bindings.json";
};

/// A resource. As with InputState, "pressed" and "released" cover this tick in simulation phases, and this
/// frame in render phases. An unknown name or player is an error.
class Actions {
public:
    /// Left out, it is player 0, except that in a match render systems get this machine's player.
    using PlayerNumber = std::optional<int>;

    explicit Actions(const ActionOptions& options);

    /// While any of its controls is.
    bool is_down(std::string_view action, PlayerNumber player = {}) const {
        return state(action, player).is_down;
    }
    /// Neither is true while another of its controls stays down.
    bool is_pressed(std::string_view action, PlayerNumber player = {}) const {
        return state(action, player).is_pressed;
    }
    bool is_released(std::string_view action, PlayerNumber player = {}) const {
        return state(action, player).is_released;
    }
    /// From 0 to 1: how far its furthest control is pushed.
    float strength(std::string_view action, PlayerNumber player = {}) const {
        return state(action, player).strength;
    }

    /// From -1 to 1.
    float axis(std::string_view name, PlayerNumber player = {}) const;
    /// Two axes, no longer than 1, so that a diagonal on keys is no faster than one on a stick.
    Vec2 vector(std::string_view x_axis, std::string_view y_axis, PlayerNumber player = {}) const;

    /// The pad on which the player last pressed an action: the one to rumble, and to show prompts for.
    /// Nothing if that was on the keyboard or mouse, or the pad has gone.
    std::optional<int> gamepad(PlayerNumber player = {}) const;

    /// As in InputState, but online each player has their own.
    Vec2 mouse_delta(PlayerNumber player = {}) const { return player_of(player).mouse_delta; }
    Vec2 mouse_world_position(PlayerNumber player = {}) const {
        return player_of(player).mouse_world_position;
    }

private:
    friend class detail::MatchControls;
    friend class detail::Pushes;
    friend class Rebinder;
    friend Rebinder& setup_actions(World& world, const ActionOptions& options);

    struct State {
        std::vector<Control> controls;
        float strength = 0;
        bool is_down = false;
        bool is_pressed = false;
        bool is_released = false;
        detail::Push push{};
    };
    struct Player {
        std::map<std::string, State, std::less<>> actions;
        std::optional<int> gamepad;
        Vec2 mouse_delta{};
        Vec2 mouse_world_position{};
        detail::CombinationState combinations{};
    };
    using View = std::vector<Player>;

    const Player& player_of(PlayerNumber number) const;
    const State& state(std::string_view action, PlayerNumber player) const;
    void begin_tick(const Input& input, const EventRange<Rebound>& changes,
                    const EventRange<detail::Pushed>& pushes);
    void begin_frame(const InputState& input, const Rebinder& rebinder);
    static void keep_in_snapshots(World& world);
    static void keep_pushes_and_combinations_in_snapshots(World& world);
    static void update(View& view, const InputState& input);
    static void update(Player& player, const InputState& input, std::bitset<MAX_GAMEPADS> pads);

    std::map<std::string, ActionAxis, std::less<>> axes_;
    View of_ticks_;
    View of_frames_;
    /// What a match has reported. Offline, those beyond the local players read as at rest.
    View of_match_;
    bool is_in_tick_ = false;
    bool is_tick_online_ = false;
    /// While this machine is in a match.
    PlayerNumber local_player_;
};
KEEL_NEEDS(Actions, keel::setup_actions)

/// Takes an App. Adds the Actions and Rebinder resources, and loads the players' changes. Later calls return
/// the same Rebinder.
Rebinder& setup_actions(World& world, const ActionOptions& options);

} // namespace keel
