// What a scene that is being saved keeps of where its entities came from: the prefabs, and the file's own
// ids.
#pragma once

#include "scene_blueprint.hpp"

#include <set>

namespace keel {

/// An instance that is saved as a "prefab" with its overrides.
struct PrefabLink {
    std::string asset{};
    std::shared_ptr<const SceneTree> tree{};
    /// These three go by the prefab's parts. An entity is null if it is not saved.
    std::vector<Entity> entities{};
    std::vector<std::string> keys{};
    std::unique_ptr<StagedValues> base{};
    std::size_t root = NO_PART;
};

class PrefabLinks {
public:
    PrefabLinks(World& world, const std::filesystem::path& path, const std::function<bool(Entity)>& is_saved,
                bool links_spawned);

    /// By the entity that names the prefab.
    std::map<Entity, PrefabLink> links;
    /// The other entities of those instances, each with the one that names its prefab, and its path in that.
    std::map<Entity, std::pair<Entity, std::string>> nested;

    /// An entity that came from the very file that is saved over keeps its id, by which instances, overrides
    /// and saved games know it. The others get new ones.
    std::int64_t take_id(Entity entity);
    /// The highest that the file has ever given out.
    std::int64_t last_id() const { return last_id_; }
    /// Once the file is written: if it had an instance here, that now stands for the new file.
    void follow_save(const std::filesystem::path& path, const std::function<std::string(Entity)>& key_of,
                     std::span<const Entity> saved) const;

private:
    void keep_ids();
    void link(Entity holder, PrefabLink link, const std::function<bool(Entity)>& is_saved);

    World& world_;
    std::shared_ptr<const Instance> overwritten_;
    std::map<Entity, std::int64_t> kept_ids_;
    std::int64_t last_id_ = 0;
};

} // namespace keel
