// One function for each subcommand. Each returns the exit status, or throws an Error for `main` to print.
#pragma once

#include "net/relay.hpp"
#include "project.hpp"

#include <keel/online/online.hpp>

namespace keel::cli {

struct ViewOptions {
    std::string file{};
    /// Where a scene's assets are. Empty leaves it to the usual search.
    std::string assets{};
    AppConfig app{.width = 1280, .height = 720};
};

struct CheckOptions {
    std::vector<std::string> files{};
    /// As in ViewOptions.
    std::string assets{};
    bool as_json = false;
    /// Prints all that a saved game holds, in place of its facts.
    bool dumps = false;
};

struct ExecOptions {
    std::string program{};
    /// Files and folders that a web program can read.
    std::vector<std::string> data{};
    /// As NAME=VALUE.
    std::vector<std::string> environment{};
    /// A web program is served for the user's browser, with its data beside it.
    bool is_served = false;
};

struct ServeOptions {
    net::ListenOptions sockets{.port = DEFAULT_RELAY_PORT};
    net::RelayOptions relay{};
};

int new_project(const std::filesystem::path& folder, const std::string& template_name);
int run_game(const BuildOptions& options, const std::vector<std::string>& game_flags);
int test_game(const BuildOptions& options, const std::vector<std::string>& ctest_flags);
int build_dist(BuildOptions options);
int exec_program(const ExecOptions& options, std::vector<std::string> arguments);
int view_file(ViewOptions options);
int check_files(const CheckOptions& options);
int serve_rooms(ServeOptions options);

} // namespace keel::cli
