#pragma once

#include "assets/load_task.hpp"
#include "image/known_types.hpp"
#include "origins/differences.hpp"
#include "scene/scene_types.hpp"

namespace keel {

/// Finds the types that a saved world names, and reads their values.
class SavedValueReader {
public:
    SavedValueReader(World& world, std::shared_ptr<const json::Document> document);
    SavedValueReader(const SavedValueReader&) = delete;
    SavedValueReader& operator=(const SavedValueReader&) = delete;

    // By its present name or an old one. Null for one that this program lacks.

    const ComponentType* component_called(json::Value name);
    /// A system may watch a component that could not be loaded.
    const ComponentType* watched_called(json::Value name) const;
    const ResourceType* resource_called(json::Value name) const;
    const detail::EventLog* event_called(json::Value name) const;
    const detail::StateKeeper* keeper_called(json::Value name) const;

    /// Returns whether it had unknown fields.
    bool read(json::Value json, const Schema& schema, void* value);
    Entity read_entity(json::Value json);
    static std::vector<Entity> read_entities(json::Value runs, std::size_t most);
    /// `type` is what it was read as, if only some of its fields are unknown.
    UnknownData keep_unknown(json::Member member, const TypeInfo* type = nullptr) const {
        return {origin_, member, type};
    }
    /// As "Type.field".
    const std::set<std::string>& unknown_fields() const { return reader_.unknown_fields; }

    /// Those that have been named so far. With `are_needed`, it throws for one that only code could have
    /// made.
    void load_assets(bool are_needed);

private:
    template <class Type>
    const Type* find(const world_image::TypesByName<Type>& known, json::Value name) const;
    std::uint64_t read_reference(const shape::Reference& reference, json::Value json);

    World& world_;
    const json::Renames& renames_;
    const world_image::KnownTypes known_;
    std::shared_ptr<const SceneOrigin> origin_;
    Differ differ_;
    json::Reader reader_;
    /// By name and type, with their ids.
    std::map<std::pair<std::string, std::string_view>, std::uint64_t> assets_;
    /// The last of them, which a column tends to repeat.
    decltype(assets_)::const_pointer last_asset_ = nullptr;
};

} // namespace keel
