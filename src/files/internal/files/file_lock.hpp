#pragma once

#include <chrono>
#include <filesystem>
#include <functional>

namespace keel::detail {

/// Keeps other copies of a game from locking the same file or folder. The system releases it if the process
/// dies.
class FileLock {
public:
    FileLock(const std::filesystem::path& path, std::chrono::milliseconds patience);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    /// Another holds it. A path that cannot be locked at all counts as free.
    bool is_refused() const { return is_refused_; }

private:
    /// False if another holds it. Each system_*.cpp has its own.
    bool try_lock(const std::filesystem::path& path);

    std::function<void()> unlock_;
    bool is_refused_ = false;
};

} // namespace keel::detail
