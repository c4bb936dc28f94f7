#pragma once

#include "scene_blueprint.hpp"

namespace keel {

/// Brings one scene into one world in two steps: all that can fail is done while reading, and only then is
/// the world changed.
class SceneSpawner {
public:
    /// Reads the entities.
    SceneSpawner(World& world, std::shared_ptr<const detail::SceneFile> file,
                 const SceneLoadOptions& options);

    void read_resources();
    /// Throws for a value that has been read, but that its module would refuse.
    void check_components() const;

    /// Queues the entities, and loads their assets.
    const std::vector<Entity>& spawn();
    void set_resources();

private:
    struct ReadResource {
        detail::SceneResource resource;
        BoxedValue value;
    };

    World& world_;
    std::shared_ptr<const detail::SceneFile> file_;
    Entity parent_;
    /// Null unless an earlier spawn has left one that still holds.
    std::shared_ptr<const SceneBlueprint> blueprint_;
    std::shared_ptr<const SceneTree> tree_;
    std::vector<Entity> entities_;
    SceneReader reader_;
    StagedValues staged_;
    std::vector<ReadResource> resources_;
    std::vector<UnknownData> unknown_resources_;
    std::vector<UnknownData> unknown_members_;
};

} // namespace keel
