// One function for each subcommand. Each returns the exit status, or throws an Error for `main` to print.
#pragma once

#include "project.hpp"

#include <span>

namespace keel::cli {

int new_project(const std::filesystem::path& folder, const std::string& template_name);
int run_game(const BuildOptions& options, const std::vector<std::string>& game_flags);
int test_game(const BuildOptions& options, const std::vector<std::string>& ctest_flags);
int build_dist(BuildOptions options);

} // namespace keel::cli
