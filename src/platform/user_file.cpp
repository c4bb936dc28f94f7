#include "files/file_lock.hpp"

#include <keel/core/hash.hpp>
#include <keel/core/log.hpp>
#include <keel/ecs/world.hpp>
#include <keel/platform/user_file.hpp>
#include <keel/platform/user_settings.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

/// A save takes milliseconds. A copy of the game that holds on for longer is stuck, and is not waited for.
constexpr std::chrono::seconds LONGEST_WAIT{2};

std::string contents_if_any(const std::filesystem::path& path) {
    return std::filesystem::exists(path) ? read_whole_file(path) : "";
}

} // namespace

UserFile::UserFile(const World& world, const std::filesystem::path& name) {
    const auto* settings = world.get_resource<UserSettings>();
    if (!settings || name.empty()) return;
    // The game may have put settings of its own in place of the App's, and those know nothing of a replay.
    path_ = UserSettings(settings->options_, world.get_resource<ReadOnlyUserFiles>()).path_of(name);
}

void UserFile::read(const Reader& reader) {
    if (!path_) return;
    const Fitness before = std::exchange(fitness_, Fitness::Whole);
    try {
        last_seen_ = hash_text(contents_if_any(*path_));
        if (std::filesystem::exists(*path_)) reader(*path_);
    } catch (const std::runtime_error& error) {
        fitness_ = Fitness::Unusable;
        if (before != fitness_) log_warning(fmt::format("using the defaults: {}", error.what()));
    }
}

void UserFile::write(std::string_view bytes) {
    save([&] {
        if (last_seen_ && fitness_ != Fitness::Unusable) {
            const std::string found = contents_if_any(*path_);
            if (!found.empty() && found != bytes && hash_text(found) != *last_seen_) keep_as_other();
        }
        return std::string(bytes);
    });
}

bool UserFile::update(const Reader& reader, const std::function<std::string()>& compose) {
    return save([&] {
        read(reader);
        return compose();
    });
}

bool UserFile::save(const std::function<std::string()>& compose) {
    if (!path_) return true;
    try {
        std::filesystem::create_directories(path_->parent_path());
        // Of the folder, since each save puts a new file in the old one's place.
        const detail::FileLock lock(path_->parent_path(), LONGEST_WAIT);
        const std::string bytes = compose();
        if (fitness_ != Fitness::Whole && std::filesystem::exists(*path_)) set_aside();
        write_file_atomically(*path_, bytes);
        fitness_ = Fitness::Whole;
        last_seen_ = hash_text(bytes);
        return true;
    } catch (const std::runtime_error& error) {
        log_error(fmt::format("{} was not saved: {}", path_->filename().string(), error.what()));
        return false;
    }
}

void UserFile::keep_as_other() const {
    write_file_atomically(std::filesystem::path(*path_) += ".other", read_whole_file(*path_));
}

void UserFile::set_aside() const {
    const bool is_in_use = fitness_ == Fitness::Partly;
    const std::string bytes = is_in_use ? read_whole_file(*path_) : "";
    std::filesystem::path aside = std::filesystem::path(*path_) += ".old";
    for (int number = 2; std::filesystem::exists(aside); ++number) {
        // A save that then failed has made this copy already.
        if (is_in_use && read_whole_file(aside) == bytes) return;
        aside.replace_extension(fmt::format(".old{}", number));
    }
    // What is in use must stay where it is until the new file is whole.
    if (is_in_use)
        write_file_atomically(aside, bytes);
    else
        std::filesystem::rename(*path_, aside);
}

} // namespace keel
