#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace keel {

struct UserSettingsOptions {
    /// Names the game's folder among the user's application data.
    std::string name = "Keel";
    /// Used in place of that folder, even when headless.
    std::filesystem::path folder{};
    /// Keeps tests and servers away from the user's own files.
    bool headless = false;
};

/// A resource: where the game keeps this user's bindings, options and saved games.
class UserSettings {
public:
    explicit UserSettings(UserSettingsOptions options) : options_(std::move(options)) {}

    /// The path of a file in the folder. Nothing if there is no folder: when headless and none was given, or,
    /// with a warning, when the system has none to give.
    std::optional<std::filesystem::path> path_of(const std::filesystem::path& file) const;

private:
    UserSettingsOptions options_;
};

} // namespace keel
