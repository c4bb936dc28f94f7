#include "assets/file_watcher.hpp"

#include <keel/core/error.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace keel::detail {
namespace {

/// Long enough for an editor to finish most saves, and too short to notice.
constexpr std::chrono::milliseconds QUIET_TIME{50};

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

} // namespace

struct FileWatcher::FolderWatch {
    FileWatcher& watcher;
    std::filesystem::path folder;
    uv_fs_event_t handle{};

    static void on_event(uv_fs_event_t* handle, const char* name, int /*events*/, int /*status*/) {
        const auto& watch = *static_cast<FolderWatch*>(handle->data);
        if (name) watch.watcher.note_change(watch.folder / name);
        // What happens to the folder itself is reported under its own name.
        if (!name || name == watch.folder.filename()) watch.watcher.note_change(watch.folder);
    }
};

void FileWatcher::Closer::operator()(FolderWatch* watch) const {
    uv_close(reinterpret_cast<uv_handle_t*>(&watch->handle),
             [](uv_handle_t* handle) { delete static_cast<FolderWatch*>(handle->data); });
}

FileWatcher::FileWatcher() {
    if (const int result = uv_loop_init(&loop_); result < 0)
        throw Error(fmt::format("cannot start hot reload: {}", uv_strerror(result)));
}

FileWatcher::~FileWatcher() {
    folders_.clear();
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
}

void FileWatcher::watch(const std::filesystem::path& file) {
    if (files_.insert(file).second) arm(file);
}

void FileWatcher::arm(const std::filesystem::path& file) {
    std::error_code ignored;
    // These differ for a symbolic link, which can be replaced as well as written through.
    const std::set real_paths{std::filesystem::weakly_canonical(file, ignored),
                              std::filesystem::weakly_canonical(file.parent_path(), ignored) /
                                  file.filename()};
    for (const std::filesystem::path& real_path : real_paths) {
        if (!real_path.is_absolute()) continue;
        files_by_real_path_.emplace(real_path, file);
        watch_nearest_folder(real_path);
    }
}

void FileWatcher::watch_nearest_folder(const std::filesystem::path& real_path) {
    std::error_code ignored;
    std::filesystem::path folder = real_path.parent_path();
    while (!std::filesystem::is_directory(folder, ignored) && folder.has_relative_path())
        folder = folder.parent_path();
    auto& watch = folders_[folder];
    if (watch) return;
    watch.reset(new FolderWatch{*this, folder});
    uv_fs_event_init(&loop_, &watch->handle);
    watch->handle.data = watch.get();
    const int result = uv_fs_event_start(&watch->handle, FolderWatch::on_event, folder.string().c_str(), 0);
    if (result == UV_ENOENT)
        have_folders_changed_ = true;
    else if (result < 0 && !std::exchange(has_warned_, true))
        log_warning(fmt::format("hot reload cannot watch {}: {}", folder.string(), uv_strerror(result)));
}

void FileWatcher::note_change(const std::filesystem::path& path) {
    for (auto at = files_by_real_path_.lower_bound(path);
         at != files_by_real_path_.end() && is_within(at->first, path); ++at) {
        changed_[at->second] = Clock::now();
        if (at->first != path) have_folders_changed_ = true;
    }
}

std::set<std::filesystem::path> FileWatcher::poll() {
    uv_run(&loop_, UV_RUN_NOWAIT);
    if (std::exchange(have_folders_changed_, false)) {
        // The old watches outlast the making of the new ones, so that no change falls between.
        const auto old_folders = std::exchange(folders_, {});
        files_by_real_path_.clear();
        for (const std::filesystem::path& file : files_) arm(file);
    }
    std::set<std::filesystem::path> settled;
    for (const auto& [file, time] : changed_) {
        if (Clock::now() - time >= QUIET_TIME) settled.insert(file);
    }
    for (const std::filesystem::path& file : settled) changed_.erase(file);
    return settled;
}

} // namespace keel::detail
