keel_module(scene
    SOURCES parent_cycles.cpp python_import.cpp scene.cpp scene_path.cpp scene_spawner.cpp scene_types.cpp
            scene_writer.cpp staged_values.cpp image/bytes.cpp image/known_types.cpp image/reader.cpp
            image/values.cpp image/writer.cpp
    USES keel::assets keel::transform
    INTERNALS core threads ecs files json assets)
