#include "scratch_folder.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace keel::cli {

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
    std::string name = std::filesystem::absolute(parent / "keel-XXXXXX").string();
    if (!mkdtemp(name.data()))
        throw Error(fmt::format("cannot make a folder in {}: {}", parent.string(), std::strerror(errno)));
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

} // namespace keel::cli
