#pragma once

#include "tiled_node.hpp"

#include <keel/tilemap/properties.hpp>

namespace keel::tiled {

/// The node's custom properties, over `inherited`.
MapProperties properties_of(Node owner, MapProperties inherited = {});

/// The class of a tile or an object, which Tiled 1.9 alone calls "class".
std::string class_of(Node owner, std::string_view inherited = "");

} // namespace keel::tiled
