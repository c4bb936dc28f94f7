// Online, each machine works out its player's actions from its own devices and bindings, and only their
// changes travel. So no key that the game has not bound ever leaves it.
#pragma once

#include <keel/actions/actions.hpp>

namespace keel {

/// Held is down with no press, as after a pause.
enum class ActionEdge : std::uint8_t { Pressed, Held, Released };
KEEL_REFLECT_ENUM(keel::ActionEdge, Pressed, Held, Released)

/// Actions are numbered in the order of their names. This also sets the strength, to all or nothing.
struct ActionSwitched {
    int action = 0;
    ActionEdge edge = ActionEdge::Pressed;
};
KEEL_REFLECT(keel::ActionSwitched, action, edge)

struct ActionPushed {
    int action = 0;
    std::uint8_t strength = 0;
};
KEEL_REFLECT(keel::ActionPushed, action, strength)

/// In whole steps, which are short on the wire and cannot be NaN.
struct MouseMoved {
    std::int16_t look_x = 0;
    std::int16_t look_y = 0;
    /// How far the cursor's world position has moved.
    int cursor_x = 0;
    int cursor_y = 0;
};
KEEL_REFLECT(keel::MouseMoved, look_x, look_y, cursor_x, cursor_y)

using ControlChange = std::variant<ActionSwitched, ActionPushed, MouseMoved>;

/// An event, which only a match puts in a tick's input.
struct ControlReport {
    int player = 0;
    ControlChange change{};

    static constexpr bool KEEL_IS_INTERNAL = true;
};
KEEL_REFLECT(keel::ControlReport, player, change)

struct ReportedAction {
    bool is_down = false;
    std::uint8_t strength = 0;
    /// Presses that a late packet crowded into one tick. The next ticks get one each.
    std::uint8_t presses_owed = 0;
};
KEEL_REFLECT(keel::ReportedAction, is_down, strength, presses_owed)

struct ReportedPlayer {
    std::vector<ReportedAction> actions{};
    IVec2 cursor{};
};
KEEL_REFLECT(keel::ReportedPlayer, actions, cursor)

struct ReportedPlayers {
    std::array<ReportedPlayer, MAX_PLAYERS> players{};

    static constexpr bool KEEL_IS_INPUT = true;
};
KEEL_REFLECT(keel::ReportedPlayers, players)

namespace detail {

/// A resource: both ends of those changes. It does nothing in a game that has no Actions.
class MatchControls {
public:
    MatchControls(World& world, int players);

    /// For whichever of the two resources comes second.
    void attach(Actions& actions) const;
    /// In the order of their numbers.
    std::vector<std::string> action_names() const;

    /// Of a player who shares this screen, in this tick.
    static bool is_any_pressed(const Actions& actions, int player);

    /// For a tick in which the player comes or goes.
    void bring_to_rest(int player) { received_.players.at(static_cast<std::size_t>(player)) = {}; }

    /// Who this machine is in a match, or nothing. The changes that follow start from rest.
    void set_local_player(std::optional<int> player);
    /// What has changed since the last call. Null `devices` are at rest.
    std::vector<ControlChange> report(const InputState* devices);

private:
    void receive(Actions& actions, const EventRange<ControlReport>& reports);
    static void apply(const ControlReport& report, ReportedPlayer& reported, Actions::Player& player);
    void report_mouse(const InputState& devices, std::vector<ControlChange>& changes);

    WorldRef world_;
    std::size_t players_;
    ReportedPlayers received_;
    ReportedPlayer sent_;
    Actions::Player local_;
    /// What rounding has left over, so that a slow mouse still adds up.
    Vec2 unsent_look_{};
};

} // namespace detail
} // namespace keel
