// Editors save in many ways, and leave backups and swap files about. So an event from the system is only a
// cue to look again: what counts is whether the sources' sizes and times differ from the last look.
#pragma once

#include "event_loop.hpp"

#include <filesystem>
#include <map>

namespace keel::cli {

/// Watches the C++ and CMake files in a project, new ones included.
class SourceWatcher {
public:
    SourceWatcher(EventLoop& loop, std::filesystem::path root);
    SourceWatcher(const SourceWatcher&) = delete;
    SourceWatcher& operator=(const SourceWatcher&) = delete;

    /// Whether a source has changed since the last `settle`.
    bool has_changes();
    /// Waits until the editor has finished saving.
    void settle();

private:
    using Stamps =
        std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    Stamps scan();
    void scan_folder(const std::filesystem::path& folder, Stamps& found);
    void watch(const std::filesystem::path& folder);

    EventLoop& loop_;
    std::filesystem::path root_;
    std::vector<UvHandle<uv_fs_event_t>> watches_;
    bool has_event_ = false;
    bool has_changes_ = false;
    bool has_warned_ = false;
    Stamps stamps_;
};

} // namespace keel::cli
