#include "files/file_lock.hpp"
#include "system.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace keel::detail {

std::FILE* open_file(const std::filesystem::path& path, OpenFor purpose) {
    return std::fopen(path.c_str(), purpose == OpenFor::Reading ? "re" : "wxe");
}

bool sync_file(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::filesystem::rename(from, to);
    // Some file systems cannot do this, and the file is whole either way.
    const int folder = open(to.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

bool FileLock::try_lock(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return true;
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(file);
        return false;
    }
    unlock_ = [file] { close(file); };
    return true;
}

} // namespace keel::detail
