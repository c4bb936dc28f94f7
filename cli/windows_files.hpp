// What a game's folder needs to run on a bare Windows.
#pragma once

#include "event_loop.hpp"
#include "game.hpp"

namespace keel::cli {

/// The DLLs that the game imports, directly or through each other, from beside it or from `sdk_folder`.
/// Others are taken to be Windows' own.
std::vector<std::filesystem::path> imported_libraries(EventLoop& loop, const Game& game,
                                                      const std::filesystem::path& sdk_folder);

/// Throws if Windows could not unpack one of these under its name.
void check_windows_names(const std::vector<GameData>& files);

} // namespace keel::cli
