#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace keel {

class ReadOnlyUserFiles;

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
    /// `replay` must outlive this.
    explicit UserSettings(UserSettingsOptions options, const ReadOnlyUserFiles* replay = nullptr)
        : options_(std::move(options)), replay_(replay) {}

    /// The path of a file in the folder. Nothing if there is no folder: when headless and none was given, or,
    /// with a warning, when the system has none to give. During a replay it is that of a scratch copy.
    std::optional<std::filesystem::path> path_of(const std::filesystem::path& file) const;

private:
    friend class UserFile;

    std::optional<std::filesystem::path> folder() const;

    UserSettingsOptions options_;
    const ReadOnlyUserFiles* replay_;
};

} // namespace keel
