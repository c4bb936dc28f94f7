#include "core/traits.hpp"

namespace keel::detail {

std::string& game_version() {
    static std::string version;
    return version;
}

/// For the source that cmake/game.cmake writes, which includes no header so that it compiles at once.
bool set_game_version(const char* version) {
    game_version() = version;
    return true;
}

} // namespace keel::detail
