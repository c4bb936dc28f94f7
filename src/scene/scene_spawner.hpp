#pragma once

#include "assets/load_task.hpp"
#include "json/reader.hpp"
#include "parent_cycles.hpp"
#include "scene/scene_types.hpp"
#include "staged_values.hpp"

#include <unordered_map>

namespace keel {

/// Brings one scene into one world in two steps: all that can fail is done while reading, into values of its
/// own, and only then is the world changed.
class SceneSpawner {
public:
    SceneSpawner(World& world, const Scene& scene, const SceneLoadOptions& options);

    void read_entities();
    void read_resources();
    /// Throws for a value that has been read, but that its module would refuse.
    void check_components() const;

    /// Queues the entities, and loads their assets.
    const std::vector<Entity>& spawn();
    void set_resources();

private:
    friend class PythonComponent;

    /// What a component's name stands for: one of these, or neither.
    struct Meaning {
        const ComponentType* type = nullptr;
        const NamedImporter* importer = nullptr;
    };
    struct WantedAsset {
        detail::AssetRequest request{};
        std::uint64_t id = 0;
    };
    struct ReadResource {
        detail::SceneResource resource;
        BoxedValue value;
    };

    void read_ids(json::Value entities);
    void read_entity(json::Value entity);
    void read_component(json::Member component, const ComponentType& type, UnknownEntityData& unknown);
    /// Whether it had unknown fields.
    bool read_value(json::Value json, const Schema& schema, void* value);
    std::uint64_t read_reference(const shape::Reference& reference, json::Value json);
    std::uint64_t request_asset(std::string name, std::string_view type_name, const detail::AssetType* type);
    Meaning meaning_of(json::Value name);
    UnknownData keep_unknown(json::Member member);
    void load_assets();
    void link_to_parent();
    void check_for_cycles(json::Value entities) const;
    void warn_once(const std::string& message);

    World& world_;
    const SceneLoadOptions& options_;
    SceneTypes& types_;
    std::shared_ptr<SceneOrigin> origin_;
    json::Value root_;
    bool is_asset_ = false;
    bool is_python_ = false;
    json::Reader reader_;

    std::unordered_map<std::string_view, Meaning> meanings_;
    StagedValues staged_;
    /// As the file gives them.
    std::vector<ParentLink> parent_links_;
    std::vector<ReadResource> resources_;
    std::vector<UnknownData> unknown_resources_;
    std::vector<UnknownData> unknown_members_;
    /// By name and type.
    std::map<std::pair<std::string, std::string_view>, WantedAsset> assets_;
    std::set<std::string> unknown_names_;
    std::set<std::string> unnamed_assets_;
};

struct detail::PythonFields {
    SceneSpawner& spawner;
    json::Value json;
};

} // namespace keel
