// A page's files are in its own memory, where nothing else can change them.
#include "files/file_watcher.hpp"
#include "files/search_folders.hpp"

#include <cerrno>

namespace keel::detail {

std::filesystem::path program_path() {
    return program_invocation_name;
}

std::unique_ptr<FileWatcher> FileWatcher::start() {
    return nullptr;
}

} // namespace keel::detail
