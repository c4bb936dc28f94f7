// The simulation as JSON that a later version of the game can read: with exact ids, names for all types and
// fields, and only the differences of what came from files. docs/saved-games.md gives the format.
#pragma once

#include "ecs/snapshot_contents.hpp"
#include "json/names.hpp"
#include "scene/save_hooks.hpp"
#include "scene/unknown_data.hpp"

namespace keel {

enum class LoadKind {
    SavedGame,
    /// The program was rebuilt, and goes on where it was.
    Resume,
};

/// The world as the game's set-up left it. What a save lacks is taken from here.
struct GameStart {
    std::vector<detail::SnapshotContents::Resource> resources{};
    /// Only for resuming. Then these and the resources are stored as differences too, so that edits to the
    /// set-up code take effect.
    std::optional<Instance> entities{};

    static std::shared_ptr<const GameStart> of(World& world, LoadKind kind);
    /// Null if it had none.
    const void* find(const ResourceType& type) const;
};

/// About as cheap as a snapshot. Any thread may then write it, but the world's own must destroy it.
struct CapturedWorld {
    /// Between ticks. It flushes first.
    CapturedWorld(World& world, std::shared_ptr<const GameStart> game_start);

    /// Throws, naming it, for a type or field that cannot be saved. Unread events of such a type are left
    /// out, and named in `lost_events`.
    std::string write(std::vector<std::string>& lost_events) const;

    Snapshot snapshot;
    std::shared_ptr<const GameStart> start;
    std::shared_ptr<const std::unordered_map<std::uint64_t, std::string_view>> asset_names;
    std::vector<const ComponentType*> known_types;
    json::Renames renames;
    std::map<std::string, UnknownData, std::less<>> unknown_resources;
    std::vector<ValueEditor> editors;
    std::vector<ComponentPacker> packers;
};

struct WorldLoadOptions {
    const GameStart& start;
    /// The world has come from this save, so an entity that both have is the same one.
    bool is_ancestor = false;
    /// Runs on the loaded world. If it throws, the load is undone.
    std::function<void()> migrate{};
};

/// Between ticks. Replaces the simulation; if it throws, that is as it was. The text need not be trusted.
void load_saved_world(World& world, std::string text, std::string source, const WorldLoadOptions& options);

/// The kind of the blueprint in `GameStart::entities`.
inline constexpr std::string_view SET_UP_KIND = "set-up";

} // namespace keel
