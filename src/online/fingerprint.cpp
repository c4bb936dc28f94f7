#include "fingerprint.hpp"

#include "assets/registry.hpp"
#include "core/traits.hpp"
#include "ecs/snapshot_contents.hpp"
#include "files/search_folders.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/hash.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace keel::online {
namespace {

namespace fs = std::filesystem;
using FileHashes = std::map<std::string, std::uint64_t>;

std::uint64_t hash_of_file(const fs::path& path) {
    // Such a file is music or a film, and reading all of them would take seconds.
    constexpr std::uintmax_t LARGEST_READ = 16 << 20;
    if (const std::uintmax_t size = fs::file_size(path); size > LARGEST_READ) return size;
    std::string bytes = read_whole_file(path);
    // Git gives text files other line ends on Windows.
    std::erase(bytes, '\r');
    return hash_text(bytes);
}

/// What editors and file managers leave behind.
bool is_litter(const std::string& name) {
    return name.starts_with('.') || name.ends_with('~') || name == "Thumbs.db" || name == "desktop.ini";
}

/// Of the first of `folders` that exists.
FileHashes hash_first_folder(std::vector<fs::path> folders) {
    constexpr int DEEPEST = 16;
    std::error_code unknown;
    // The last resort is the working folder, which may hold anything.
    if (folders.size() > 1 && folders.back() == fs::current_path(unknown)) folders.pop_back();
    const auto root = std::ranges::find_if(
        folders, [&](const fs::path& folder) { return fs::is_directory(folder, unknown); });
    FileHashes hashes;
    if (root == folders.end()) return hashes;
    const auto options =
        fs::directory_options::follow_directory_symlink | fs::directory_options::skip_permission_denied;
    for (auto entry = fs::recursive_directory_iterator(*root, options); entry != end(entry); ++entry) {
        if (is_litter(entry->path().filename().string()) || entry.depth() == DEEPEST)
            entry.disable_recursion_pending();
        else if (entry->is_regular_file())
            hashes[entry->path().lexically_relative(*root).generic_string()] = hash_of_file(entry->path());
    }
    return hashes;
}

std::string summary_of(const FileHashes& files) {
    std::uint64_t hash = 0;
    for (const auto& [name, contents] : files)
        hash = hash_combine(hash_combine(hash, hash_text(name)), contents);
    return fmt::format("{} files, {:016x}", files.size(), hash);
}

/// A file may have the marks of a part in its own name.
bool is_among(const FileHashes& files, const std::string& asset) {
    return std::ranges::any_of(detail::AssetName::readings(asset),
                               [&](const detail::AssetName& name) { return files.contains(name.path); });
}

} // namespace

std::set<std::string> loaded_files(World& world) {
    std::set<std::string> names;
    const auto listed = world.resource<Assets>().registry().list_simulated();
    for (const detail::ListedAsset& asset : listed->known)
        if (asset.is_file) names.insert(asset.name);
    return names;
}

Fingerprint::Fingerprint(World& world, const AppConfig& config, const OnlineOptions& options,
                         const InputCodec& codec, const std::set<std::string>& loaded_at_start)
    : world_(world) {
    const std::vector<fs::path>& folders = world.resource<Assets>().registry().folders();
    assets_ = hash_first_folder(folders);
    for (const std::string& asset : loaded_at_start) {
        const std::string path = detail::AssetName::parse(asset).path;
        const detail::FileSearch search(folders, path);
        if (search.is_found && !is_among(assets_, asset)) assets_[path] = hash_of_file(search.tried.back());
    }

    const std::vector<std::string> actions = world.resource<detail::MatchControls>().action_names();
    traits_ = {{"game", config.title},
               {"version", options.version.empty() ? detail::game_version : options.version},
               {"version of Keel", KEEL_VERSION},
               {"number of players", std::to_string(options.players)}};
    for (const auto& [name, value] : world.ensure_resource<detail::SimulationTraits>().by_name)
        traits_.push_back({name, value});
    traits_.insert(traits_.end(),
                   {{"set of actions", fmt::format("{}, {:016x}", actions.size(),
                                                   hash_text(fmt::to_string(fmt::join(actions, "\n"))))},
                    {"set of injected events", codec.fingerprint()},
                    {"set of assets", summary_of(assets_)},
                    {"set of scenes", summary_of(hash_first_folder(detail::search_folders("scenes")))}});
}

void Fingerprint::check_files_of(const Snapshot& snapshot) const {
    const std::set<std::string> loaded = loaded_files(world_);
    for (const auto& [schema, value, is_input] : detail::SnapshotContents::of(snapshot).kept) {
        if (schema != schema_of<detail::SimulatedAssets>) continue;
        for (const detail::ListedAsset& asset :
             static_cast<const detail::SimulatedAssets*>(value.get())->known) {
            if (!asset.is_file || loaded.contains(asset.name) ||
                assets_.contains(detail::AssetName::parse(asset.name).path))
                continue;
            constexpr std::size_t LONGEST = 200;
            throw Error(fmt::format("it uses the file {:?}, which is not in this game's asset folder",
                                    asset.name.substr(0, LONGEST)));
        }
    }
}

} // namespace keel::online
