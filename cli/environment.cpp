#include "environment.hpp"

#include <keel/core/error.hpp>

#include <unistd.h>

#include <cstdlib>
#include <sstream>

namespace keel::cli {
namespace fs = std::filesystem;

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

bool is_installed(const std::string& program) {
    std::istringstream folders(environment_variable("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');) {
        const fs::path file = fs::path(folder) / program;
        if (access(file.c_str(), X_OK) == 0 && !fs::is_directory(file)) return true;
    }
    return false;
}

fs::path cache_folder() {
    if (const fs::path chosen = environment_variable("XDG_CACHE_HOME"); !chosen.empty())
        return fs::absolute(chosen / "keel");
    if (const fs::path home = environment_variable("HOME"); !home.empty()) return home / ".cache/keel";
    throw Error("neither XDG_CACHE_HOME nor HOME is set");
}

} // namespace keel::cli
