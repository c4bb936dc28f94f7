#pragma once

#include "tiled_library.hpp"

namespace keel::tiled {

/// How a layer is shown, with what its groups do to it.
struct LayerLook {
    /// Y up.
    Vec2 offset{};
    Color color{};
    Vec2 parallax{1, 1};
    bool visible = true;
};

std::vector<TiledMap::Object> read_objects(Node layer, const MapLayer& info, const LayerLook& look,
                                           const TiledMap& map, Library& library);

} // namespace keel::tiled
