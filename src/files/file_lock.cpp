#include "files/file_lock.hpp"

#include <thread>

namespace keel::detail {

FileLock::FileLock(const std::filesystem::path& path, std::chrono::milliseconds patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!try_lock(path)) {
        is_refused_ = std::chrono::steady_clock::now() >= deadline;
        if (is_refused_) return;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

FileLock::~FileLock() {
    if (unlock_) unlock_();
}

} // namespace keel::detail
