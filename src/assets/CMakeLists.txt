keel_module(assets
    SOURCES asset_name.cpp assets.cpp file_watcher.cpp files.cpp image.cpp json.cpp json_document.cpp
            json_names.cpp json_reader.cpp json_text.cpp json_writer.cpp load_task.cpp registry.cpp
            registry_loading.cpp search_folders.cpp texture.cpp
            file_lock.cpp json_merge.cpp read_only_user_files.cpp
    USES keel::ecs
    PRIVATE PkgConfig::keel_stb PkgConfig::keel_uv Threads::Threads)
# Headers only, so the installed package does not need it.
find_package(RapidJSON REQUIRED)
target_include_directories(keel_assets SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
