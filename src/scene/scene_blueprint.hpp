#pragma once

#include "scene/origins.hpp"
#include "scene_reader.hpp"

namespace keel {

class SceneBlueprint final : public Blueprint {
public:
    static constexpr std::string_view KIND = "scene";

    SceneBlueprint(World& world, const detail::SceneFile& file, std::shared_ptr<const SceneTree> tree,
                   SceneNames names);

    /// Null unless this version of a prefab has been spawned, and would be read the same way now.
    static std::shared_ptr<const SceneBlueprint> cached(World& world, const detail::SceneFile& file);
    /// For a scene that has just been read. Null if nothing would come of knowing its instances.
    static std::shared_ptr<const SceneBlueprint> remember(World& world, const detail::SceneFile& file,
                                                          std::shared_ptr<const SceneTree> tree,
                                                          const SceneNames& names);
    /// Reads the scene, and loads its assets.
    static std::shared_ptr<const SceneBlueprint> open(World& world, const detail::SceneFile& file);
    static std::shared_ptr<const Blueprint> open_recipe(World& world, json::Value recipe);
    /// Null for another kind.
    static const SceneBlueprint* of(const Instance& instance) {
        return dynamic_cast<const SceneBlueprint*>(instance.blueprint.get());
    }

    std::vector<PartName> parts() const override;
    void rekey(std::span<PartName> old) const override;
    void build(const Instance& instance, StagedValues& values) const override;

    const detail::SceneFile& file() const { return file_; }
    const std::shared_ptr<const SceneTree>& tree() const { return tree_; }

private:
    detail::SceneFile file_;
    std::shared_ptr<const SceneTree> tree_;
    SceneNames names_;
    json::Renames renames_;
    /// A type that the world meets later may be one that the file names.
    std::size_t known_types_;
};

/// Brings the living instances of prefabs that have been reloaded up to date, and flushes.
void follow_reloaded_prefabs(World& world);

} // namespace keel
