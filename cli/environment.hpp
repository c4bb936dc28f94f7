// What the user's environment variables say.
#pragma once

#include <filesystem>
#include <string>

namespace keel::cli {

/// Empty if it is not set.
std::string environment_variable(const char* name);
/// Whether the PATH has such a program.
bool is_installed(const std::string& program);
/// Keel's own folder in the user's cache.
std::filesystem::path cache_folder();

} // namespace keel::cli
