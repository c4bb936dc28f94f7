#pragma once

#include "geometry.hpp"

#include <keel/tilemap/components.hpp>
#include <keel/transform/transform.hpp>

#include <array>
#include <map>

namespace keel::tilemap {

/// A chunk's first cell.
using ChunkKey = std::array<int, 2>;

/// A component of the layer, and not a resource, so that it goes wherever the layer and its colliders go.
struct SpawnedColliders {
    std::map<ChunkKey, std::vector<Entity>> entities{};

    /// What they were made from. A scene leaves this out, and then every chunk is checked once.
    struct Source {
        Entity layer{};
        Handle<Tileset> tileset{};
        std::uint64_t version = 0;
        Vec2 cell_size{};
        TileOrientation orientation{};
        TileCollision collision{};

        bool operator==(const Source&) const = default;
    };
    std::optional<Source> source{};
    TileGrid tiles{};
};
KEEL_REFLECT(keel::tilemap::SpawnedColliders, entities)

struct ChunkColliders {
    /// Of them all, in the layer.
    Transform2D place{};
    std::vector<Collider2D> colliders{};
};

ChunkColliders colliders_of_chunk(const TileLayer& layer, const Affine2D& grid,
                                  const TileCollision& collision, const Tileset* tileset, ChunkKey key);

} // namespace keel::tilemap
