#include "scene_path.hpp"

#include "assets/asset_name.hpp"
#include "core/paths.hpp"
#include "files/folder_index.hpp"
#include "files/search_folders.hpp"

#include <keel/assets/assets.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {
namespace {

namespace fs = std::filesystem;

/// A folder that the game may be laid out in, and the asset folders within it.
struct GameFolder {
    fs::path root{};
    std::vector<fs::path> searched{};
};

/// The program's own, those above it, and the working directory.
std::vector<GameFolder> game_folders(const World& world) {
    std::vector<GameFolder> folders;
    for (const fs::path& folder : detail::search_folders("")) {
        const fs::path root = folder.has_filename() ? folder : folder.parent_path();
        if (std::ranges::count(folders, root, &GameFolder::root) == 0) folders.push_back({root, {root}});
    }
    const auto* assets = world.get_resource<Assets>();
    if (!assets || folders.empty()) return folders;
    for (const fs::path& asset_folder : assets->folders()) {
        // The innermost that holds it. One that lies elsewhere was chosen by the game, so it is the game's
        // own.
        const auto depth = [&](const GameFolder& folder) {
            return detail::is_within(asset_folder, folder.root) ? folder.root.native().size() : 0;
        };
        std::ranges::max_element(folders, {}, depth)->searched.push_back(asset_folder);
    }
    return folders;
}

} // namespace

fs::path scene_path_to_load(const World& world, const fs::path& path) {
    std::vector<fs::path> searched;
    for (const GameFolder& folder : game_folders(world))
        searched.insert(searched.end(), folder.searched.begin(), folder.searched.end());
    const detail::FileSearch search(searched, path);
    if (search.is_found) return search.tried.back();
    // Only now, so that a save, which keeps its spelling, is found before any other.
    detail::FolderIndex index;
    std::vector<fs::path> missed;
    for (const fs::path& folder : searched) {
        if (const auto respelled = index.find(folder, detail::normal_path(path.string()), missed))
            return folder / *respelled;
    }
    throw Error(fmt::format("cannot load {}: {}", path.string(), search.describe_miss()));
}

fs::path scene_path_to_save(const World& world, const fs::path& path) {
    if (path.is_absolute()) return path;
    const std::vector<GameFolder> folders = game_folders(world);
    std::error_code unknown;
    for (const GameFolder& folder : folders) {
        if (fs::equivalent(folder.root, ".", unknown)) break;
        if (!detail::FileSearch(folder.searched, path).is_found) continue;
        // A folder above the program is only known to be this game's if it is the project.
        return (fs::exists(folder.root / "CMakeLists.txt", unknown) ? folder : folders.front()).root / path;
    }
    return path;
}

} // namespace keel
