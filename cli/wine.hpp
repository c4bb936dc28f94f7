#pragma once

#include "process.hpp"
#include "running_game.hpp"

namespace keel::cli {

/// Throws, saying what to install, unless Windows programs can run here.
void require_wine();

/// The NAME=VALUE by which a Windows program finds the DLLs in `folder`.
std::string wine_library_path(const std::filesystem::path& folder);

/// `arguments` begins with the .exe, and `environment` holds NAME=VALUE.
std::unique_ptr<RunningGame> start_under_wine(EventLoop& loop, const std::vector<std::string>& arguments,
                                              const std::vector<std::string>& environment);

} // namespace keel::cli
