#pragma once

#include <keel/scene/scene.hpp>

namespace keel {

/// `save_scene`, to exactly this path.
SceneSaveReport write_scene_file(const World& world, const std::filesystem::path& path,
                                 const SceneSaveOptions& options = {});

} // namespace keel
