#include <keel/core/log.hpp>
#include <keel/ecs/world.hpp>
#include <keel/platform/user_file.hpp>
#include <keel/platform/user_settings.hpp>

#include <fmt/core.h>

namespace keel {

UserFile::UserFile(const World& world, const std::filesystem::path& name)
    : is_read_only_(world.has_resource<ReadOnlyUserFiles>()) {
    if (const auto* settings = world.get_resource<UserSettings>(); settings && !name.empty())
        path_ = settings->path_of(name);
}

void UserFile::read(const std::function<void(const std::filesystem::path&)>& reader) {
    try {
        if (path_ && std::filesystem::exists(*path_)) reader(*path_);
    } catch (const std::runtime_error& error) {
        is_unusable_ = true;
        log_warning(fmt::format("using the defaults: {}", error.what()));
    }
}

void UserFile::write(std::string_view bytes) {
    if (!path_ || is_read_only_) return;
    try {
        if (is_unusable_ && std::filesystem::exists(*path_))
            std::filesystem::rename(*path_, std::filesystem::path(*path_) += ".old");
        is_unusable_ = false;
        write_file_atomically(*path_, bytes);
    } catch (const std::runtime_error& error) {
        log_error(fmt::format("{} was not saved: {}", path_->filename().string(), error.what()));
    }
}

} // namespace keel
