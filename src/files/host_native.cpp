#include "files/search_folders.hpp"
#include "folder_watcher.hpp"

#include <uv.h>

#include <array>

namespace keel::detail {

std::filesystem::path program_path() {
    std::array<char, 4096> path{};
    std::size_t size = path.size();
    return uv_exepath(path.data(), &size) == 0 ? path.data() : "";
}

std::unique_ptr<FileWatcher> FileWatcher::start() {
    return std::make_unique<FolderWatcher>();
}

} // namespace keel::detail
