// A project is any CMake project that calls keel_game(). This configures and builds it as a user could by
// hand, and reads what keel_game() wrote down.
#pragma once

#include "game.hpp"
#include "process.hpp"
#include "target.hpp"

namespace keel::cli {

struct BuildOptions {
    /// The project, or any folder in it.
    std::filesystem::path folder = ".";
    bool release = false;
    /// For CMake, as NAME=VALUE.
    std::vector<std::string> definitions{};
    Target target = Target::Linux;
    /// With variables and types for a debugger, and not only lines.
    bool debug = false;
};

class Project {
public:
    /// Finds the project, and prepares its target and configures it unless those are done.
    Project(EventLoop& loop, const BuildOptions& options);

    const std::filesystem::path& root() const { return root_; }
    const std::filesystem::path& build_folder() const { return build_folder_; }
    Target target() const { return target_; }
    /// See prepare_sdk.
    const std::filesystem::path& sdk() const { return sdk_; }
    /// Read afresh, since a build may run CMake again.
    Game game() const;

    Command build_command(const std::string& target) const;
    /// Throws if it fails.
    void build(const std::string& target) const;

private:
    void configure(const std::filesystem::path& source, const BuildOptions& options) const;
    std::vector<std::string> target_definitions(const std::filesystem::path& source) const;
    std::filesystem::path game_record() const;

    EventLoop& loop_;
    std::filesystem::path root_;
    Target target_;
    std::filesystem::path sdk_;
    std::string build_type_;
    std::filesystem::path build_folder_;
};

/// CMake, Ninja or the compiler would misread some character of this path.
bool is_awkward_for_cmake(const std::filesystem::path& path);

} // namespace keel::cli
