#pragma once

#include "map_index.hpp"
#include "scene/origins.hpp"

#include <keel/tilemap/tilemap.hpp>

namespace keel::tilemap {

struct SpawnedPart {
    Entity entity{};
    std::uint64_t hash = 0;
};
KEEL_REFLECT(keel::tilemap::SpawnedPart, entity, hash)

struct SpawnedMap {
    Tilemap source{};
    std::map<std::string, SpawnedPart> parts{};
    /// Of the asset. A scene leaves it out, and what a scene holds is taken to be up to date.
    std::optional<std::uint64_t> version{};
    /// The entity that it was made for, which is not that of a copy. A scene leaves it out too.
    Entity owner{};
    /// Shared with snapshots.
    std::shared_ptr<const MapIndex> index{};
};
KEEL_REFLECT(keel::tilemap::SpawnedMap, source, parts)

/// On the children that hold an object's text or its several colliders.
struct PartOfObject {};
KEEL_REFLECT(keel::tilemap::PartOfObject)
KEEL_PRESENTATION(PartOfObject)

/// A Tilemap, with its map's name.
struct MapRecipe {
    std::string map{};
    std::string sprites_on{};
    int layer = 0;
    bool show_background = true;
};
KEEL_REFLECT(keel::tilemap::MapRecipe, map, sprites_on, layer, show_background)

/// A map as one Tilemap spawns it. Its parts are that entity, and then each layer with its objects, and each
/// object with its children.
class MapBlueprint final : public Blueprint {
public:
    static constexpr std::string_view KIND = "map";

    /// As in SpawnedMap.
    struct Name {
        std::string key{};
        std::uint64_t hash = 0;
    };
    struct Layer {
        /// With its sprite layer filled in.
        TiledMap::Layer layer{};
        Name name{};
        std::vector<Name> objects{};
    };

    /// `first_layer` is the sprite layer of the backmost.
    MapBlueprint(const Tilemap& source, const Assets& assets, int first_layer);

    const std::vector<Layer>& layers() const { return layers_; }
    /// Of a map that has just been spawned, by part.
    std::vector<Entity> entities_in(const World& world, Entity root,
                                    const std::map<std::string, SpawnedPart>& spawned) const;

    std::vector<PartName> parts() const override;
    void build(const Instance& instance, StagedValues& values) const override;
    void after_patch(World& world, const Instance& instance, std::span<const Entity> fresh) const override;

private:
    Tilemap source_;
    std::vector<Layer> layers_;
};

/// Of the child that holds the object's label, which it must have.
Transform2D place_of_label(const TiledMap::Object& object);

} // namespace keel::tilemap
