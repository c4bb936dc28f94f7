keel_module(assets
    SOURCES asset_name.cpp assets.cpp file_lock.cpp file_names.cpp file_watcher.cpp files.cpp folder_index.cpp
            image.cpp json.cpp json_document.cpp json_merge.cpp json_names.cpp json_reader.cpp json_text.cpp
            json_writer.cpp load_task.cpp loan.cpp neighbour_search.cpp read_only_user_files.cpp
            registry.cpp registry_loading.cpp registry_unloading.cpp search_folders.cpp texture.cpp
    USES keel::ecs
    PRIVATE PkgConfig::keel_stb PkgConfig::keel_utf8proc PkgConfig::keel_uv Threads::Threads)
# Headers only, so the installed package does not need it.
find_package(RapidJSON REQUIRED)
target_include_directories(keel_assets SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
