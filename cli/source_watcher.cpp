#include "source_watcher.hpp"

#include "console.hpp"
#include "text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

constexpr std::chrono::milliseconds QUIET_TIME{20};

bool is_source(const fs::path& file) {
    constexpr auto EXTENSIONS = std::to_array<std::string_view>(
        {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp", ".cmake"});
    return file.filename() == "CMakeLists.txt" || std::ranges::count(EXTENSIONS, extension_of(file)) > 0;
}

} // namespace

SourceWatcher::SourceWatcher(EventLoop& loop, fs::path root)
    : loop_(loop), root_(std::move(root)), stamps_(scan()) {}

bool SourceWatcher::has_changes() {
    if (std::exchange(has_event_, false)) {
        const Stamps before = std::exchange(stamps_, scan());
        has_changes_ = has_changes_ || stamps_ != before;
    }
    return has_changes_;
}

void SourceWatcher::settle() {
    do {
        has_changes_ = false;
    } while (loop_.wait_for(QUIET_TIME, [this] { return has_changes(); }));
}

SourceWatcher::Stamps SourceWatcher::scan() {
    // The old watches outlast the making of the new ones, so that no change falls between.
    const auto old_watches = std::exchange(watches_, {});
    Stamps found;
    scan_folder(root_, found);
    return found;
}

void SourceWatcher::scan_folder(const fs::path& folder, Stamps& found) {
    // Anything may vanish while we look, and the event of its going brings us back.
    std::error_code ignored;
    watch(folder);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const fs::path& path = entry.path();
        if (is_hidden(path) || path == root_ / "build" || path == root_ / "dist") continue;
        if (fs::is_directory(entry.symlink_status(ignored))) {
            if (!fs::exists(path / "CMakeCache.txt", ignored)) scan_folder(path, found);
        } else if (is_source(path)) {
            found[path] = {entry.last_write_time(ignored), entry.file_size(ignored)};
        }
    }
}

void SourceWatcher::watch(const fs::path& folder) {
    uv_fs_event_t* handle = watches_.emplace_back(new uv_fs_event_t{}).get();
    uv_fs_event_init(loop_.native(), handle);
    handle->data = this;
    const auto on_event = [](uv_fs_event_t* source, const char* name, int events, int /*status*/) {
        // A game that writes its log into the project must not keep us scanning.
        if (!name || (events & UV_RENAME) != 0 || is_source(name))
            static_cast<SourceWatcher*>(source->data)->has_event_ = true;
    };
    const int result = uv_fs_event_start(handle, on_event, folder.string().c_str(), 0);
    if (result < 0 && result != UV_ENOENT && !std::exchange(has_warned_, true))
        print_warning(fmt::format("cannot watch {}: {}", folder.string(), uv_strerror(result)));
}

} // namespace keel::cli
