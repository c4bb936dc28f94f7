#pragma once

#include <filesystem>
#include <memory>
#include <set>

namespace keel::detail {

class FileWatcher {
public:
    /// Null on the web, which has no hot reload.
    static std::unique_ptr<FileWatcher> start();
    virtual ~FileWatcher() = default;

    /// `file` is absolute. Neither it nor its folder has to exist yet, and until it does, any spelling of
    /// its name counts.
    virtual void watch(const std::filesystem::path& file) = 0;
    /// Undoes one call of `watch`.
    virtual void unwatch(const std::filesystem::path& file) = 0;
    /// The files, as given to `watch`, that changed and have since been left alone for a moment.
    virtual std::set<std::filesystem::path> poll() = 0;
};

} // namespace keel::detail
