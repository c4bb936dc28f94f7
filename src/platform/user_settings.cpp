#include "platform/host.hpp"

#include <keel/assets/read_only_user_files.hpp>
#include <keel/core/log.hpp>
#include <keel/platform/user_settings.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {
namespace {

/// A title may hold what some system forbids in a file's name.
std::string folder_name(std::string name) {
    std::ranges::replace_if(
        name,
        [](char letter) { return std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos; },
        '_');
    name.erase(name.find_last_not_of(". ") + 1);
    return name.empty() ? "_" : name;
}

} // namespace

std::optional<std::filesystem::path> UserSettings::folder() const {
    if (!options_.folder.empty()) {
        std::error_code reported_by_the_write;
        std::filesystem::create_directories(options_.folder, reported_by_the_write);
        return options_.folder;
    }
    if (options_.headless) return std::nullopt;
    return host::user_folder(folder_name(options_.name));
}

std::optional<std::filesystem::path> UserSettings::path_of(const std::filesystem::path& file) const {
    const std::optional<std::filesystem::path> real = folder();
    if (!real) return std::nullopt;
    try {
        return replay_ ? replay_->copy_of(*real / file) : *real / file;
    } catch (const std::filesystem::filesystem_error& error) {
        log_warning(fmt::format("the replay has to do without {}: {}", file.string(), error.what()));
        return std::nullopt;
    }
}

} // namespace keel
