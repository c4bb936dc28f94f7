// Watches folders, not files: editors save by renaming over a file or by deleting it, and a watch on the file
// would die with it. The folders above are watched too, since a folder hears nothing when one of those is
// renamed. There is no thread; an idle poll is one system call.
#pragma once

#include "files/file_watcher.hpp"

#include <uv.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <vector>

namespace keel::detail {

class FolderWatcher final : public FileWatcher {
public:
    FolderWatcher();
    FolderWatcher(const FolderWatcher&) = delete;
    FolderWatcher& operator=(const FolderWatcher&) = delete;
    ~FolderWatcher() override;

    void watch(const std::filesystem::path& file) override;
    void unwatch(const std::filesystem::path& file) override;
    std::set<std::filesystem::path> poll() override;

private:
    using Clock = std::chrono::steady_clock;

    struct FolderWatch;
    struct Closer {
        void operator()(FolderWatch* watch) const;
    };

    /// Where a file really is, past symbolic links, or where one of those links is.
    struct Location {
        std::filesystem::path real_path{};
        /// As given to `watch`.
        std::filesystem::path file{};
        bool is_link = false;
    };
    /// By their folded real paths.
    using Locations = std::multimap<std::filesystem::path, Location>;

    struct WatchedFile {
        int count = 0;
        std::vector<Locations::iterator> locations{};
    };

    using Watches = std::map<std::filesystem::path, std::unique_ptr<FolderWatch, Closer>>;
    /// They outlast the making of those that replace them, so that no change falls between.
    struct RetiredWatches {
        Clock::time_point since{};
        Watches watches{};
    };

    void arm(const std::filesystem::path& file, WatchedFile& watched);
    void watch_folders_above(const std::filesystem::path& real_path);
    void note_change(const std::filesystem::path& path, bool is_rename);

    uv_loop_t loop_{};
    std::map<std::filesystem::path, WatchedFile> files_;
    Locations locations_;
    Watches folders_;
    std::vector<RetiredWatches> retired_;
    std::map<std::filesystem::path, Clock::time_point> changed_;
    bool have_folders_changed_ = false;
    bool has_warned_ = false;
};

} // namespace keel::detail
