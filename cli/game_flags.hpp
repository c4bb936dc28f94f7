// What the command needs to know of the flags that it passes on to a game.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace keel::cli {

/// Whether the game will end with no window.
bool is_headless(const std::vector<std::string>& flags);

/// The files that the standard flags name.
struct FlagFiles {
    std::vector<std::filesystem::path> read{};
    std::vector<std::filesystem::path> written{};
};

/// Also makes their paths in `flags` absolute, so that they mean the same in any working folder.
FlagFiles resolve_flag_files(std::vector<std::string>& flags);

} // namespace keel::cli
