keel_module(files
    SOURCES file_lock.cpp file_names.cpp file_watcher.cpp files.cpp folder_index.cpp read_only_user_files.cpp
            search_folders.cpp
    USES keel::ecs
    PRIVATE PkgConfig::keel_utf8proc PkgConfig::keel_uv
    INTERNALS core ecs)
