#include "bindings_file.hpp"

#include "actions/lookup.hpp"

#include <keel/assets/json.hpp>

namespace keel::actions {
namespace {

constexpr int BINDINGS_VERSION = 1;

struct SavedBindings {
    int version = 0;
    std::vector<std::map<std::string, std::vector<std::string>>> players{};
};
KEEL_REFLECT(SavedBindings, version, players)

} // namespace

std::vector<Bindings> read_bindings(const std::filesystem::path& path, std::vector<std::string>& misfits) {
    const auto saved = load_json<SavedBindings>(path);
    if (saved.version < 1)
        throw Error(fmt::format("{}: it lacks \"version\": {}", path.string(), BINDINGS_VERSION));
    if (saved.version > BINDINGS_VERSION)
        throw Error(fmt::format("{}: its version is {}, and this game reads up to {}", path.string(),
                                saved.version, BINDINGS_VERSION));
    std::vector<Bindings> players(saved.players.size());
    for (std::size_t player = 0; player < players.size(); ++player) {
        for (const auto& [action, names] : saved.players[player]) {
            try {
                std::ranges::transform(names, std::back_inserter(players[player][action]), control_named);
            } catch (const Error& error) {
                players[player].erase(action);
                misfits.push_back(
                    fmt::format("{}: players[{}].{}: {}", path.string(), player, action, error.what()));
            }
        }
    }
    return players;
}

std::string bindings_to_json(const std::vector<Bindings>& changes) {
    SavedBindings saved{BINDINGS_VERSION};
    for (const Bindings& bindings : changes) {
        auto& player = saved.players.emplace_back();
        for (const auto& [action, controls] : bindings)
            std::ranges::transform(controls, std::back_inserter(player[action]),
                                   [](const Control& control) { return to_string(control); });
    }
    return to_json(saved);
}

} // namespace keel::actions
