// How modules take part in saved games.
#pragma once

#include "json/document.hpp"
#include "scene/origins.hpp"

#include <map>

namespace keel {

/// Finds components in a snapshot, or in one that is being read.
class TableIndex {
public:
    explicit TableIndex(const detail::SavedStorage& storage);

    std::size_t id_count() const { return places_.size(); }
    bool is_alive(Entity entity) const { return entity && place_of(entity).entity == entity; }
    /// Null if the entity is not alive, or lacks the type. A tag has no value.
    void* find(Entity entity, const ComponentType& type) const;
    template <class T>
    T* get(Entity entity) const {
        return static_cast<T*>(find(entity, component_type<std::remove_const_t<T>>));
    }

private:
    struct Place {
        Entity entity{};
        const detail::Rows* rows = nullptr;
        std::size_t row = 0;
    };

    const Place& place_of(Entity entity) const {
        return places_[entity.id() < places_.size() ? entity.id() : 0];
    }

    /// By id.
    std::vector<Place> places_;
};

/// For a large map-like value, of which a save holds only the edits.
struct ValueEditor {
    SchemaRef of = nullptr;
    SchemaRef edits = nullptr;
    /// Null if the two are equal.
    BoxedValue (*find)(const void* base, const void* value) = nullptr;
    void (*apply)(const void* edits, void* value) = nullptr;
};

/// For a component that lists entities which its module works out. A save holds it packed, and none of their
/// `derived_types`.
struct ComponentPacker {
    const ComponentType* type = nullptr;
    SchemaRef packed = nullptr;
    std::span<const ComponentType* const> derived_types{};
    /// On any thread. Adds the entities that `unpack` will fill to `derived`.
    BoxedValue (*pack)(const TableIndex& tables, Entity entity, std::vector<Entity>& derived) = nullptr;
    /// All else is read by then, and its assets are loaded. The values cannot be trusted.
    void (*unpack)(const World& world, const TableIndex& tables, Entity entity, const void* packed) = nullptr;
};

/// Local state that outlasts a restart under `keel run`, also one that starts afresh.
struct Keepsake {
    std::function<std::string()> save{};
    /// Before the first frame, and after the world has been loaded.
    std::function<void(const std::string& saved, bool has_world)> load{};
};

/// A resource.
struct SaveHooks {
    /// Loads the file that a blueprint's recipe names. Throws if it is missing or broken.
    using Opener = std::shared_ptr<const Blueprint> (*)(World& world, json::Value recipe);

    std::map<std::string_view, Opener> openers{};
    std::vector<ValueEditor> editors{};
    std::vector<ComponentPacker> packers{};
    /// For bringing what is local into step. They run once the load can no longer fail.
    std::vector<void (*)(World& world)> after_load{};
    /// The engine's local components that are the player's own, like those that a game defines. The rest,
    /// such as labels and lights, dress the simulation, so a load always takes them from the save.
    std::vector<const ComponentType*> players_own{};
    std::map<std::string, Keepsake> keepsakes{};
};

/// As triples: the id less the one that would have followed the run before, the generation, and the count.
std::vector<std::int64_t> to_runs(std::span<const Entity> entities);
/// Throws if they would be more than `most`, or are no entities.
std::vector<Entity> from_runs(std::span<const std::int64_t> runs, std::size_t most);

inline constexpr std::size_t MAX_SAVED_ENTITIES = std::size_t{1} << 22;

/// On one line.
std::string recipe_of(const Schema& schema, const void* value);
template <class T>
std::string recipe_of(const T& value) {
    return recipe_of(schema_of<T>(), &value);
}

} // namespace keel
