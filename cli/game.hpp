#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace keel::cli {

/// A file or a folder that ships with a game.
struct GameData {
    std::filesystem::path source{};
    /// From the program's folder.
    std::filesystem::path shipped{};
};

/// What cmake/game.cmake records.
struct Game {
    std::string target{};
    std::filesystem::path program{};
    /// The program's, with no .exe or .js.
    std::string name{};
    /// For players to read.
    std::string title{};
    std::filesystem::path icon{};
    std::string version{};
    /// Such as "linux-x86_64" or "web".
    std::string platform{};
    /// The toolchain's own.
    std::string strip{};
    std::string objdump{};
    std::vector<GameData> data{};
};

/// Every file and folder in the game's data but the hidden ones, in order of their shipped paths. Links are
/// followed, since what they point to will not be on the player's machine.
std::vector<GameData> list_data(const Game& game);

} // namespace keel::cli
