keel_module(profiler SOURCES profiler.cpp trace_file.cpp USES keel::ecs
    INTERNALS core)
# Headers only, so the installed package does not need it.
find_package(RapidJSON REQUIRED)
target_include_directories(keel_profiler SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
