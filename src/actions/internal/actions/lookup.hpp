// Finding players, actions and controls by number or name, with errors that say what there is.
#pragma once

#include <keel/actions/actions.hpp>

#include <fmt/format.h>

namespace keel::actions {

template <class Players>
auto& player_in(Players& players, int player, std::string_view call = "setup_actions") {
    if (player < 0 || player >= std::ssize(players))
        throw Error(fmt::format("there is no player {}: {} was given {}, numbered from 0", player, call,
                                players.size()));
    return players[static_cast<std::size_t>(player)];
}

template <class Map>
auto& named_in(Map& map, std::string_view name, std::string_view kind = "action") {
    if (const auto found = map.find(name); found != map.end()) return found->second;
    std::vector<std::string_view> names;
    names.reserve(map.size());
    for (const auto& entry : map) names.push_back(entry.first);
    throw Error(fmt::format("there is no {} called '{}' among [{}]", kind, name, fmt::join(names, ", ")));
}

inline bool has_pad(int player, std::size_t players, int pad) {
    return players == 1 || player == pad;
}

/// A combination's controls in order, or the one that `control` is.
struct ControlParts {
    explicit ControlParts(const Control& control);

    const SingleControl& last() const { return all[count - 1]; }
    /// All but the last.
    std::span<const SingleControl> held() const { return std::span(all).first(count - 1); }

    std::array<SingleControl, 4> all{};
    std::size_t count = 0;
};

/// The reverse of ControlParts, for one to four.
Control control_of(std::span<const SingleControl> parts);
/// The left one of a pair such as the Shift keys, and any other control as it is.
SingleControl left_twin(SingleControl control);
/// Throws for a combination that nobody could press.
void check_control(const Control& control);

/// The options' defaults, checked, with every action known to every player.
std::vector<Bindings> default_bindings(const ActionOptions& options);

/// The reverse of `to_string`. Throws for an unknown name.
Control control_named(std::string_view name);

} // namespace keel::actions
