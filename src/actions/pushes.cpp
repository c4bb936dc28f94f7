#include "pushes.hpp"

#include "actions/lookup.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

void move_push(Push& push, float strength) {
    const bool was_down = push.is_down;
    push.strength = strength;
    push.is_down = strength >= (was_down ? TILT_RELEASE : TILT_PRESS);
    push.is_pressed |= push.is_down && !was_down;
    push.is_released |= was_down && !push.is_down;
}

} // namespace

void Pushed::keel_check() const {
    if (!(push.strength >= 0 && push.strength <= 1))
        throw Error(fmt::format("'{}' is pushed with a strength from 0 to 1, not {}", action, push.strength));
}

Push take_edges(Push& push) {
    return std::exchange(push, {push.strength, push.is_down});
}

void Pushes::set(int player, std::string_view action, float strength, bool is_paused) {
    auto entry = std::ranges::find_if(
        entries_, [&](const Entry& any) { return any.player == player && any.action == action; });
    if (entry == entries_.end()) entry = entries_.insert(entry, {player, std::string(action)});
    move_push(entry->for_frame, strength);
    const Push before = entry->for_tick;
    move_push(entry->for_tick, strength);
    if (!is_paused) return;
    entry->for_tick.is_pressed = before.is_pressed;
    entry->for_tick.is_released = before.is_released;
}

void Pushes::show_to_frame(Actions& actions) {
    for (Entry& entry : entries_)
        actions::player_in(actions.of_frames_, entry.player).actions.at(entry.action).push =
            take_edges(entry.for_frame);
}

/// Compares with what the ticks hold, and not with the last report, which a restore may have undone.
void Pushes::report_to_tick(const Actions& actions, Input& input) {
    for (int player = 0; player < std::ssize(actions.of_ticks_); ++player) {
        for (const auto& named : actions::player_in(actions.of_ticks_, player).actions) {
            Push now;
            for (Entry& entry : entries_)
                if (entry.player == player && entry.action == named.first) now = take_edges(entry.for_tick);
            if (now != named.second.push) input.inject(Pushed{player, named.first, now});
        }
    }
}

void Pushes::show_to_match(Actions::Player& local, bool is_at_rest) {
    for (Entry& entry : entries_) {
        const Push now = take_edges(entry.for_tick);
        if (entry.player == 0) local.actions.at(entry.action).push = is_at_rest ? Push() : now;
    }
}

void Pushes::forget_tick_edges() {
    for (Entry& entry : entries_) take_edges(entry.for_tick);
}

} // namespace keel::detail
