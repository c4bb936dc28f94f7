#include <keel/core/log.hpp>
#include <keel/platform/user_settings.hpp>

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>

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

std::optional<std::filesystem::path> UserSettings::path_of(const std::filesystem::path& file) const {
    if (!options_.folder.empty()) return options_.folder / file;
    if (options_.headless) return std::nullopt;
    const std::unique_ptr<char, decltype(&SDL_free)> folder(
        SDL_GetPrefPath("", folder_name(options_.name).c_str()), SDL_free);
    if (folder) return std::filesystem::path(reinterpret_cast<const char8_t*>(folder.get())) / file;
    log_warning(fmt::format("there is no settings folder for {}: {}", file.string(), SDL_GetError()));
    return std::nullopt;
}

} // namespace keel
