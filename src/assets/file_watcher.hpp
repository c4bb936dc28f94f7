// Watches folders, not files: editors save by renaming over a file or by deleting it, and a watch on the file
// would die with it. There is no thread; an idle poll is one system call.
#pragma once

#include <uv.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <set>

namespace keel::detail {

class FileWatcher {
public:
    FileWatcher();
    FileWatcher(const FileWatcher&) = delete;
    FileWatcher& operator=(const FileWatcher&) = delete;
    ~FileWatcher();

    /// `file` is absolute. Neither it nor its folder has to exist yet.
    void watch(const std::filesystem::path& file);
    /// The files, as given to `watch`, that changed and have since been left alone for a moment.
    std::set<std::filesystem::path> poll();

private:
    using Clock = std::chrono::steady_clock;

    struct FolderWatch;
    struct Closer {
        void operator()(FolderWatch* watch) const;
    };

    void arm(const std::filesystem::path& file);
    void watch_nearest_folder(const std::filesystem::path& real_path);
    void note_change(const std::filesystem::path& path);

    uv_loop_t loop_{};
    std::set<std::filesystem::path> files_;
    /// From where a file really is, past symbolic links, to how it was given.
    std::multimap<std::filesystem::path, std::filesystem::path> files_by_real_path_;
    std::map<std::filesystem::path, std::unique_ptr<FolderWatch, Closer>> folders_;
    std::map<std::filesystem::path, Clock::time_point> changed_;
    bool have_folders_changed_ = false;
    bool has_warned_ = false;
};

} // namespace keel::detail
