keel_module(scene
    SOURCES parent_cycles.cpp prefab_links.cpp prefab_reload.cpp python_import.cpp scene.cpp scene_adapter.cpp
            scene_blueprint.cpp scene_path.cpp scene_reader.cpp scene_spawner.cpp scene_tree.cpp scene_types.cpp
            scene_writer.cpp staged_values.cpp
            image/bytes.cpp image/known_types.cpp image/reader.cpp image/tables.cpp image/values.cpp image/writer.cpp
            origins/differences.cpp origins/origins.cpp origins/patch.cpp
            save/game_start.cpp save/hooks.cpp save/load.cpp save/value_reader.cpp save/world_reader.cpp
            save/world_writer.cpp
    USES keel::assets keel::states keel::transform
    INTERNALS core threads ecs files json assets)
