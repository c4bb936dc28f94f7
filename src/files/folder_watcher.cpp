#include "folder_watcher.hpp"

#include "core/paths.hpp"
#include "files/file_names.hpp"

#include <keel/core/error.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace keel::detail {
namespace {

/// Long enough for an editor to finish most saves, and too short to notice.
constexpr std::chrono::milliseconds QUIET_TIME{50};
/// Windows tells of a change a moment after it, and only the watch that was there when it happened.
constexpr std::chrono::milliseconds NEWS_DELAY{500};

} // namespace

struct FolderWatcher::FolderWatch {
    FolderWatcher& watcher;
    std::filesystem::path folder;
    uv_fs_event_t handle{};

    static void on_event(uv_fs_event_t* handle, const char* name, int events, int /*status*/) {
        const auto& watch = *static_cast<FolderWatch*>(handle->data);
        // libuv adds UV_RENAME to all that happens to a folder, so only the lack of UV_CHANGE tells.
        watch.watcher.note_change(name ? watch.folder / name : watch.folder, (events & UV_CHANGE) == 0);
    }
};

void FolderWatcher::Closer::operator()(FolderWatch* watch) const {
    uv_close(reinterpret_cast<uv_handle_t*>(&watch->handle),
             [](uv_handle_t* handle) { delete static_cast<FolderWatch*>(handle->data); });
}

FolderWatcher::FolderWatcher() {
    if (const int result = uv_loop_init(&loop_); result < 0)
        throw Error(fmt::format("cannot start hot reload: {}", uv_strerror(result)));
}

FolderWatcher::~FolderWatcher() {
    folders_.clear();
    retired_.clear();
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
}

void FolderWatcher::watch(const std::filesystem::path& file) {
    WatchedFile& watched = files_[file];
    if (++watched.count == 1) arm(file, watched);
}

void FolderWatcher::unwatch(const std::filesystem::path& file) {
    WatchedFile& watched = files_.at(file);
    if (--watched.count > 0) return;
    for (const Locations::iterator& location : watched.locations) locations_.erase(location);
    files_.erase(file);
}

void FolderWatcher::arm(const std::filesystem::path& file, WatchedFile& watched) {
    watched.locations.clear();
    const auto add = [&](const std::filesystem::path& real_path, bool is_link) {
        if (!real_path.is_absolute()) return;
        watched.locations.push_back(
            locations_.emplace(folded_path(real_path), Location{real_path, file, is_link}));
        watch_folders_above(real_path);
    };
    std::error_code ignored;
    add(std::filesystem::weakly_canonical(file, ignored), false);
    // A symbolic link can be replaced as well as written through.
    for (std::filesystem::path path = file; path.has_relative_path(); path = path.parent_path()) {
        if (std::filesystem::is_symlink(path, ignored))
            add(std::filesystem::weakly_canonical(path.parent_path(), ignored) / path.filename(), true);
    }
}

void FolderWatcher::watch_folders_above(const std::filesystem::path& real_path) {
    std::error_code ignored;
    for (std::filesystem::path folder = real_path; folder.has_relative_path();) {
        folder = folder.parent_path();
        if (folders_.contains(folder)) return;
        if (!std::filesystem::is_directory(folder, ignored)) continue;
        auto& watch = folders_[folder];
        watch.reset(new FolderWatch{*this, folder});
        uv_fs_event_init(&loop_, &watch->handle);
        watch->handle.data = watch.get();
        const int result =
            uv_fs_event_start(&watch->handle, FolderWatch::on_event, folder.string().c_str(), 0);
        const bool is_closed_ancestor = result == UV_EACCES && folder != real_path.parent_path();
        if (result == UV_ENOENT)
            have_folders_changed_ = true;
        else if (result < 0 && !is_closed_ancestor && !std::exchange(has_warned_, true))
            log_warning(fmt::format("hot reload cannot watch {}: {}", folder.string(), uv_strerror(result)));
    }
}

void FolderWatcher::note_change(const std::filesystem::path& path, bool is_rename) {
    const std::filesystem::path key = folded_path(path);
    std::error_code ignored;
    for (auto at = locations_.lower_bound(key); at != locations_.end() && is_within(at->first, key); ++at) {
        const Location& location = at->second;
        const bool is_above = at->first != key;
        if (is_above && !is_rename) return;
        const bool is_other_file =
            !is_within(location.real_path, path) && std::filesystem::exists(location.real_path, ignored);
        if (is_other_file) continue;
        changed_[location.file] = Clock::now();
        if (is_above || location.is_link || std::filesystem::is_symlink(path, ignored))
            have_folders_changed_ = true;
    }
}

std::set<std::filesystem::path> FolderWatcher::poll() {
    uv_run(&loop_, UV_RUN_NOWAIT);
    if (std::exchange(have_folders_changed_, false)) {
        retired_.push_back({Clock::now(), std::exchange(folders_, {})});
        locations_.clear();
        for (auto& [file, watched] : files_) arm(file, watched);
    }
    std::erase_if(retired_, [](const RetiredWatches& old) { return Clock::now() - old.since > NEWS_DELAY; });
    std::set<std::filesystem::path> settled;
    for (const auto& [file, time] : changed_) {
        if (Clock::now() - time >= QUIET_TIME) settled.insert(file);
    }
    for (const std::filesystem::path& file : settled) changed_.erase(file);
    return settled;
}

} // namespace keel::detail
