#pragma once

#include <map>
#include <string>

namespace keel::detail {

/// A resource: what shapes the simulation without being part of its state, such as a solver's version, by
/// what a message would call it. The peers of a match must agree on all of it.
struct SimulationTraits {
    std::map<std::string, std::string> by_name{};
};

/// That of the project, which `keel_game` has set before `main` starts. Otherwise it is empty.
std::string& game_version();

} // namespace keel::detail
