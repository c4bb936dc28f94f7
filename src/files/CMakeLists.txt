if(EMSCRIPTEN)
    set(platform_sources host_web.cpp system_posix.cpp)
else()
    set(platform_sources folder_watcher.cpp host_native.cpp system_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp)
    set(platform_libraries PkgConfig::keel_uv)
endif()

keel_module(files
    SOURCES file_lock.cpp file_names.cpp files.cpp folder_index.cpp read_only_user_files.cpp search_folders.cpp
            ${platform_sources}
    USES keel::ecs
    PRIVATE PkgConfig::keel_utf8proc ${platform_libraries}
    INTERNALS core ecs)
