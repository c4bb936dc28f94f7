#pragma once

#include "assets/load_task.hpp"
#include "assets/loan.hpp"
#include "json/reader.hpp"
#include "parent_cycles.hpp"
#include "scene/scene_types.hpp"
#include "scene/staged_values.hpp"
#include "scene_tree.hpp"

namespace keel {

/// What the names in a scene meant to a world. With them it can be read again, on any thread.
struct SceneNames {
    /// One of these, or neither.
    struct Meaning {
        const ComponentType* type = nullptr;
        const NamedImporter* importer = nullptr;
    };
    struct WantedAsset {
        detail::AssetRequest request{};
        std::uint64_t id = 0;
    };

    std::unordered_map<std::string_view, Meaning> components{};
    /// By name, type, and the file that names it.
    std::map<std::tuple<std::string, std::string_view, std::string_view>, WantedAsset> assets{};
};

/// Reads one spawn of a scene into values of its own, so that a bad file never touches the world.
class SceneReader {
public:
    /// `entities` has one for each part.
    struct Spawn {
        std::shared_ptr<const SceneTree> tree{};
        std::span<const Entity> entities{};
        Entity parent{};
    };

    SceneReader(World& world, Spawn spawn, const PythonAssets* python_assets = nullptr);
    /// For a scene that has been read before. It drops what is unknown.
    SceneReader(const SceneNames& names, const json::Renames& renames, Spawn spawn);
    SceneReader(const SceneReader&) = delete;
    SceneReader& operator=(const SceneReader&) = delete;

    void read_entities(StagedValues& values);
    /// For the outermost file's resources. Returns whether it had unknown fields.
    bool read_value(json::Value json, const Schema& schema, void* value);
    /// `type` is what it was read as, if only some of its fields are unknown.
    UnknownData keep_unknown(json::Member member, const TypeInfo* type = nullptr);

    /// The game holds the assets, unless there is a loan.
    void load_assets(detail::Loan* loan) const;
    void warn_of_omissions();
    const SceneNames& names() const { return *names_; }

private:
    friend class PythonComponent;

    /// The file that is being read, within the one that holds it.
    struct Scope {
        const std::shared_ptr<const SceneTree>& tree;
        const SceneTree::Nested* nested = nullptr;
        const Scope* outer = nullptr;
    };

    Entity entity_of(const Scope& scope, std::size_t part) const;
    void read_part(const Scope& scope, std::size_t part);
    void read_components(json::Value components, bool are_overrides);
    void read_component(json::Member component, const ComponentType& type, bool is_override);
    void finish_entity(std::size_t part);
    void adopt_if_parentless(Entity parent);
    std::uint64_t read_reference(const shape::Reference& reference, json::Value json);
    std::uint64_t request_asset(std::string name, std::string_view type_name, const detail::AssetType* type);
    SceneNames::Meaning meaning_of(json::Value name);
    json::Value entity_holding(std::size_t part) const;

    /// Null where the names are known already.
    World* world_ = nullptr;
    Spawn spawn_;
    const PythonAssets* python_assets_ = nullptr;
    SceneNames found_names_;
    const SceneNames* names_ = &found_names_;
    json::Reader reader_;
    bool is_python_ = spawn_.tree->version() == 1;

    const Scope outermost_{spawn_.tree};
    const Scope* scope_ = &outermost_;
    std::shared_ptr<const SceneOrigin> outermost_origin_;
    /// By the first entity that a prefab gave, and the prefab.
    std::map<std::pair<Entity, const SceneTree*>, std::shared_ptr<const SceneOrigin>> nested_origins_;

    StagedValues* values_ = nullptr;
    /// Of the entity that is being read.
    UnknownEntityData unknown_;
    std::vector<const ComponentType*> overridden_;
    std::vector<ParentLink> parent_links_;
    std::set<std::string> unknown_names_;
    std::set<std::string> unnamed_assets_;
};

struct detail::PythonFields {
    SceneReader& reader;
    json::Value json;
};

/// By its present name, else by an old one, else if allowed by the bare name that a Python class would have.
template <class Type>
const Type* find_type_called(json::Value name, const std::vector<const Type*>& types,
                             const json::Renames& renames, bool allows_bare_name) {
    const auto find = [&](auto matches) {
        const Type* found = nullptr;
        for (const Type* type : types) {
            if (!type->schema || !matches(type->schema())) continue;
            if (found)
                name.fail("this could be " + std::string(found->name) + " or " + std::string(type->name));
            found = type;
        }
        return found;
    };
    const Type* type = find([&](const Schema& schema) { return schema.name == name.text(); });
    if (!type)
        type = find([&](const Schema& schema) { return &schema == renames.type_once_called(name.text()); });
    if (type || !allows_bare_name) return type;
    return find([&](const Schema& schema) {
        return !schema.name.starts_with("keel::") &&
               schema.name.substr(schema.name.rfind(':') + 1) == name.text();
    });
}

} // namespace keel
