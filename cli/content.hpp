// What `keel view` and `keel check` both need to know about a game's files.
#pragma once

#include <keel/app/app.hpp>

#include <filesystem>

namespace keel::cli {

enum class FileKind {
    Image,
    Panorama,
    Sheet,
    Shader,
    Map,
    Model,
    Material,
    Sound,
    Font,
    Scene,
    Save,
    Catalog
};

std::string_view name_of(FileKind kind);

struct ContentFile {
    /// As the user gave it.
    std::filesystem::path path{};
    FileKind kind = FileKind::Image;
    /// Where asset names start: its game's assets if it is among them or names them, or else its own folder.
    std::filesystem::path assets{};
    /// Its own name as an asset.
    std::filesystem::path name{};
};

/// By its extension, and for JSON by its keys. An `assets` that is not empty overrides the usual search.
/// Throws if the file is missing, or of no kind that the engine loads.
ContentFile identify(const std::filesystem::path& path, const std::filesystem::path& assets);

/// Sets up every module whose components a scene may hold.
void setup_for_scenes(App& app);

} // namespace keel::cli
