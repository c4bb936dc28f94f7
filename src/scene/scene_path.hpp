// Which file a scene's relative path names. The game's own folders come before the working directory, which
// may be another game's, and a save goes where the next load will look first.
#pragma once

#include <filesystem>

namespace keel {

class World;

/// Throws, listing what was tried, if there is none.
std::filesystem::path scene_path_to_load(const World& world, const std::filesystem::path& path);
std::filesystem::path scene_path_to_save(const World& world, const std::filesystem::path& path);

} // namespace keel
