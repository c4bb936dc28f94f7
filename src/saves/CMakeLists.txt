keel_module(saves
    SOURCES old_data.cpp save_file.cpp save_folder.cpp save_games.cpp thumbnail.cpp write_queue.cpp
    USES keel::app PRIVATE PkgConfig::keel_zstd PkgConfig::keel_stb
    INTERNALS core threads ecs files json assets scene app)
