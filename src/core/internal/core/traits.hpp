#pragma once

#include <map>
#include <string>

namespace keel::detail {

/// A resource: what shapes the simulation without being part of its state, such as a solver's version, by
/// what a message would call it. The peers of a match must agree on all of it.
struct SimulationTraits {
    std::map<std::string, std::string> by_name{};
};

/// That of the project. The source that `keel_game` writes defines this too, and sets it before `main`
/// starts.
inline const char* game_version = "";

} // namespace keel::detail
