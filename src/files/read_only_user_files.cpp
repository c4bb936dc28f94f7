#include "core/paths.hpp"
#include "ecs/running_world.hpp"

#include <keel/assets/read_only_user_files.hpp>
#include <keel/core/log.hpp>
#include <keel/ecs/world.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace keel {
namespace {

constinit thread_local const ReadOnlyUserFiles* guard_of_thread = nullptr;

std::filesystem::path real_path_of(const std::filesystem::path& path) {
    const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    return real.has_filename() ? real : real.parent_path();
}

} // namespace

ReadOnlyUserFiles::~ReadOnlyUserFiles() {
    if (guard_of_thread == this) guard_of_thread = nullptr;
    std::error_code ignored;
    if (!scratch_.empty()) std::filesystem::remove_all(scratch_, ignored);
}

void ReadOnlyUserFiles::guard_this_thread() const {
    guard_of_thread = this;
}

const ReadOnlyUserFiles* ReadOnlyUserFiles::in_force() {
    const World* world = detail::RunningWorld::get();
    return world ? world->get_resource<ReadOnlyUserFiles>() : guard_of_thread;
}

std::filesystem::path ReadOnlyUserFiles::stand_in_for(const std::filesystem::path& real) const {
    namespace fs = std::filesystem;
    while (scratch_.empty()) {
        const fs::path folder = fs::canonical(fs::temp_directory_path()) /
                                fmt::format("keel-replay-{:08x}", std::random_device{}());
        if (!fs::create_directory(folder)) continue;
        scratch_ = folder;
        fs::permissions(scratch_, fs::perms::owner_all);
    }
    return scratch_ / real.relative_path();
}

std::filesystem::path ReadOnlyUserFiles::copy_of(const std::filesystem::path& path) const {
    namespace fs = std::filesystem;
    const std::scoped_lock lock(mutex_);
    const fs::path real = real_path_of(path);
    if (detail::is_within(real, scratch_)) return path;
    fs::path copy = stand_in_for(real);
    // Only once, so that what the game deletes stays deleted.
    if (std::ranges::any_of(copied_, [&](const fs::path& done) { return detail::is_within(real, done); }))
        return copy;
    fs::create_directories(copy.parent_path());
    if (fs::exists(real)) fs::copy(real, copy, fs::copy_options::recursive | fs::copy_options::skip_existing);
    copied_.insert(real);
    return copy;
}

std::filesystem::path ReadOnlyUserFiles::for_writing(const std::filesystem::path& path) const {
    const std::scoped_lock lock(mutex_);
    const std::filesystem::path real = real_path_of(path);
    if (detail::is_within(real, scratch_) || created_.contains(real)) return path;
    if (!copied_.contains(real) && !std::filesystem::exists(real)) {
        created_.insert(real);
        return path;
    }
    if (copied_.insert(real).second)
        log_info(fmt::format("{} is left as it is, since this is a replay", path.string()));
    return stand_in_for(real);
}

std::filesystem::path ReadOnlyUserFiles::for_reading(const std::filesystem::path& path) const {
    const std::scoped_lock lock(mutex_);
    const std::filesystem::path real = real_path_of(path);
    return copied_.contains(real) && std::filesystem::exists(stand_in_for(real)) ? stand_in_for(real) : path;
}

} // namespace keel
