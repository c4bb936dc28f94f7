keel_module(tilemap
    SOURCES geometry.cpp map_blueprint.cpp map_spawner.cpp properties.cpp tile_colliders.cpp tile_grid.cpp
            tile_painter.cpp tile_saving.cpp tiled_cells.cpp tiled_map.cpp tiled_node.cpp tiled_objects.cpp tiled_properties.cpp
            tiled_shapes.cpp tiled_library.cpp tilemap.cpp tileset.cpp
    USES keel::render2d keel::text
    PRIVATE pugixml::pugixml ZLIB::ZLIB PkgConfig::keel_zstd PkgConfig::keel_stb
    OPTIONAL keel::physics2d
    INTERNALS core threads json assets scene physics physics2d)
if(NOT KEEL_PHYSICS)
    # A map's shapes are still read as colliders, for a game that has physics of its own.
    target_sources(keel_tilemap PRIVATE ../physics2d/convex.cpp)
endif()
