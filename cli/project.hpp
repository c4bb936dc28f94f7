// A project is any CMake project that calls keel_game(). This configures and builds it as a user could by
// hand, and reads what keel_game() wrote down.
#pragma once

#include "process.hpp"

namespace keel::cli {

struct BuildOptions {
    /// The project, or any folder in it.
    std::filesystem::path folder = ".";
    bool release = false;
    /// For CMake, as NAME=VALUE.
    std::vector<std::string> definitions{};
};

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
    std::string version{};
    /// Such as "linux-x86_64".
    std::string platform{};
    std::vector<GameData> data{};

    std::string name() const { return program.filename().string(); }
};

class Project {
public:
    /// Finds the project, and configures it unless that is done.
    Project(EventLoop& loop, const BuildOptions& options);

    const std::filesystem::path& root() const { return root_; }
    const std::filesystem::path& build_folder() const { return build_folder_; }
    /// Read afresh, since a build may run CMake again.
    Game game() const;

    Command build_command(const std::string& target) const;
    /// Throws if it fails.
    void build(const std::string& target) const;

private:
    void configure(const std::filesystem::path& source, const BuildOptions& options) const;
    std::filesystem::path game_record() const;

    EventLoop& loop_;
    std::filesystem::path root_;
    std::string build_type_;
    std::filesystem::path build_folder_;
};

/// CMake, Ninja or the compiler would misread some character of this path.
bool is_awkward_for_cmake(const std::filesystem::path& path);

} // namespace keel::cli
