#include "files/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

namespace keel::detail {

FileLock::FileLock(const std::filesystem::path& path, std::chrono::milliseconds patience)
    : file_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (file_ >= 0 && flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        is_refused_ = std::chrono::steady_clock::now() >= deadline;
        if (is_refused_) return;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

FileLock::~FileLock() {
    if (file_ >= 0) close(file_);
}

} // namespace keel::detail
