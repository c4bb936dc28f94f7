#include "actions/match_controls.hpp"

#include "core/overloaded.hpp"
#include "pushes.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

constexpr Place REPORTED_ACTIONS{"reported actions", Phase::PreUpdate, places::TICK_ACTIONS.rank - 1};

constexpr std::uint8_t FULL_STRENGTH = 255;
constexpr int MOST_PRESSES_OWED = 16;
constexpr float LOOK_STEPS_PER_PIXEL = 8;
constexpr float MOST_LOOK_STEPS = 32'767;
constexpr float CURSOR_STEPS_PER_UNIT = 256;
/// Two million units, so that the way from one end to the other fits an int.
constexpr int MOST_CURSOR_STEPS = 1 << 29;

IVec2 whole_steps(Vec2 steps, float most) {
    return any(isnan(steps)) ? Vec2() : glm::round(glm::clamp(steps, -most, most));
}

int moved_cursor(int from, int by) {
    return static_cast<int>(
        std::clamp<std::int64_t>(std::int64_t{from} + by, -MOST_CURSOR_STEPS, MOST_CURSOR_STEPS));
}

void switch_action(ReportedAction& action, ActionEdge edge) {
    action.is_down = edge != ActionEdge::Released;
    action.strength = action.is_down ? FULL_STRENGTH : 0;
}

/// A stranger chooses the numbers, so one that is out of range is null.
template <class Items>
auto* item_at(Items& items, int index) {
    return index >= 0 && index < std::ssize(items) ? &items[static_cast<std::size_t>(index)] : nullptr;
}

} // namespace

MatchControls::MatchControls(World& world, int players)
    : world_(world), players_(static_cast<std::size_t>(players)) {
    if (auto* actions = world.get_resource<Actions>()) attach(*actions);
    world.system(REPORTED_ACTIONS,
                 [](MatchControls& own, Actions* actions, EventReader<ControlReport> reports) {
                     if (actions) own.receive(*actions, reports);
                 });
    world.keep_in_snapshots<ReportedPlayers>(
        [this](World&) { return std::make_shared<const ReportedPlayers>(received_); },
        [this](World&, const ReportedPlayers& saved) { received_ = saved; });
}

void MatchControls::attach(Actions& actions) const {
    actions.of_match_.assign(players_, {});
    for (Actions::Player& player : actions.of_match_)
        for (const auto& [name, state] : actions.of_ticks_.front().actions) player.actions[name];
}

std::vector<std::string> MatchControls::action_names() const {
    std::vector<std::string> names;
    if (const auto* actions = world_->get_resource<Actions>())
        for (const auto& [name, state] : actions->of_ticks_.front().actions) names.push_back(name);
    return names;
}

bool MatchControls::is_any_pressed(const Actions& actions, int player) {
    const Actions::Player* local = item_at(actions.of_ticks_, player);
    return local &&
           std::ranges::any_of(local->actions, [](const auto& action) { return action.second.is_pressed; });
}

void MatchControls::receive(Actions& actions, const EventRange<ControlReport>& reports) {
    for (int number = 0; Actions::Player & player : actions.of_match_) {
        ReportedPlayer& reported = *item_at(received_.players, number);
        reported.actions.resize(player.actions.size());
        player.mouse_delta = {};
        for (auto& [name, state] : player.actions) state.is_released = false;
        for (const ControlReport& report : reports)
            if (report.player == number) apply(report, reported, player);
        ++number;

        player.mouse_world_position = Vec2(reported.cursor) / CURSOR_STEPS_PER_UNIT;
        for (auto action = reported.actions.begin(); auto& [name, state] : player.actions) {
            state.is_down = action->is_down;
            state.strength = static_cast<float>(action->strength) / FULL_STRENGTH;
            state.is_pressed = action->presses_owed > 0;
            if (state.is_pressed) --action->presses_owed;
            state.is_released |= state.is_pressed && !state.is_down;
            ++action;
        }
    }
}

void MatchControls::apply(const ControlReport& report, ReportedPlayer& reported, Actions::Player& player) {
    std::visit(Overloaded{
                   [&](const ActionSwitched& change) {
                       ReportedAction* action = item_at(reported.actions, change.action);
                       if (!action) return;
                       switch_action(*action, change.edge);
                       if (change.edge == ActionEdge::Pressed && action->presses_owed < MOST_PRESSES_OWED)
                           ++action->presses_owed;
                       if (change.edge == ActionEdge::Released)
                           std::next(player.actions.begin(), change.action)->second.is_released = true;
                   },
                   [&](const ActionPushed& change) {
                       if (ReportedAction* action = item_at(reported.actions, change.action))
                           action->strength = change.strength;
                   },
                   [&](const MouseMoved& move) {
                       player.mouse_delta += Vec2{move.look_x, move.look_y} / LOOK_STEPS_PER_PIXEL;
                       reported.cursor = {moved_cursor(reported.cursor.x, move.cursor_x),
                                          moved_cursor(reported.cursor.y, move.cursor_y)};
                   },
               },
               report.change);
}

void MatchControls::set_local_player(std::optional<int> player) {
    sent_ = {};
    unsent_look_ = {};
    // What was tapped while waiting for the match is not for it.
    if (const auto* rebinder = world_->get_resource<Rebinder>()) rebinder->pushes().forget_tick_edges();
    if (auto* actions = world_->get_resource<Actions>()) actions->local_player_ = player;
}

std::vector<ControlChange> MatchControls::report(const InputState* devices) {
    std::vector<ControlChange> changes;
    const auto* rebinder = world_->get_resource<Rebinder>();
    if (!rebinder) return changes;
    for (const auto& [name, controls] : rebinder->own_bindings()) local_.actions[name].controls = controls;
    rebinder->pushes().show_to_match(local_, !devices);
    static const InputState at_rest;
    Actions::update(local_, devices ? *devices : at_rest, std::bitset<MAX_GAMEPADS>().set());

    sent_.actions.resize(local_.actions.size());
    for (int number = 0; const auto& [name, state] : local_.actions) {
        ReportedAction& sent = *item_at(sent_.actions, number);
        const auto send = [&](ActionEdge edge) {
            switch_action(sent, edge);
            changes.emplace_back(ActionSwitched{number, edge});
        };
        if (state.is_pressed && sent.is_down) send(ActionEdge::Released);
        if (state.is_pressed) send(ActionEdge::Pressed);
        if (state.is_down != sent.is_down) send(state.is_down ? ActionEdge::Held : ActionEdge::Released);
        const auto strength = static_cast<std::uint8_t>(std::lround(state.strength * FULL_STRENGTH));
        if (std::exchange(sent.strength, strength) != strength)
            changes.emplace_back(ActionPushed{number, strength});
        ++number;
    }
    if (devices) report_mouse(*devices, changes);
    return changes;
}

void MatchControls::report_mouse(const InputState& devices, std::vector<ControlChange>& changes) {
    const Vec2 exact_look = unsent_look_ + devices.mouse_delta() * LOOK_STEPS_PER_PIXEL;
    const IVec2 look = whole_steps(exact_look, MOST_LOOK_STEPS);
    unsent_look_ = length(exact_look - Vec2(look)) < 1 ? exact_look - Vec2(look) : Vec2();
    const IVec2 cursor = whole_steps(devices.mouse_world_position() * CURSOR_STEPS_PER_UNIT,
                                     static_cast<float>(MOST_CURSOR_STEPS));
    const IVec2 move = cursor - std::exchange(sent_.cursor, cursor);
    if (look == IVec2() && move == IVec2()) return;
    changes.emplace_back(
        MouseMoved{static_cast<std::int16_t>(look.x), static_cast<std::int16_t>(look.y), move.x, move.y});
}

} // namespace keel::detail
