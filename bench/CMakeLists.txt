# Each NAME_bench.cpp holds suites that register themselves.
file(GLOB sources CONFIGURE_DEPENDS *.cpp game_tick/*.cpp online/*.cpp)
add_executable(keel_bench ${sources})
target_link_libraries(keel_bench PRIVATE keel::keel asteroids_game swarm_game fmt::fmt SDL2::SDL2)
set_property(SOURCE compile_bench.cpp render3d_bench.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    KEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_property(SOURCE rollback_bench.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    ASTEROIDS_ASSETS="${PROJECT_SOURCE_DIR}/games/asteroids/assets")

# The online suites play the tests' game, and speak to a relay directly.
target_include_directories(keel_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
keel_use_internals(keel_bench net)

# A short loop that straddles two cache lines can take half as long again, and which contender's does is luck.
target_compile_options(keel_bench PRIVATE -falign-loops=32)

# In a large unit the compiler inlines less, and these include peers whose headers do not mix.
set_source_files_properties(ecs_bench.cpp scene_bench.cpp sprite_peers.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE game_tick/entt.cpp game_tick/flecs.cpp game_tick/keel.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(scene_bench.cpp PROPERTIES COMPILE_OPTIONS "${KEEL_RAPIDJSON_TREE_FLAGS}")

# The restart suite installs this build, and the relay and targets suites run its programs.
add_dependencies(keel_bench keel_cli swarm_tick)
set_property(SOURCE online/relay.cpp restart_bench.cpp targets_bench.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    KEEL_BUILD_DIR="${PROJECT_BINARY_DIR}")

# Peers are compiled into the same program, so they get the same flags.
find_package(EnTT QUIET)
if(EnTT_FOUND)
    target_link_libraries(keel_bench PRIVATE EnTT::EnTT)
    target_compile_definitions(keel_bench PRIVATE KEEL_BENCH_ENTT)
    set_property(SOURCE compile_bench.cpp restart_bench.cpp APPEND PROPERTY COMPILE_DEFINITIONS
        KEEL_ENTT_INCLUDE="$<JOIN:$<TARGET_PROPERTY:EnTT::EnTT,INTERFACE_INCLUDE_DIRECTORIES>,:>")
endif()

# These two are built apart: give them CMake's Release flags, and raylib -DPLATFORM=SDL.
find_package(flecs QUIET)
if(TARGET flecs::flecs_static)
    target_link_libraries(keel_bench PRIVATE flecs::flecs_static)
    set_property(SOURCE ecs_bench.cpp game_tick/flecs.cpp APPEND PROPERTY COMPILE_DEFINITIONS KEEL_BENCH_FLECS)
endif()
find_package(raylib QUIET)
if(TARGET raylib)
    get_target_property(raylib_definitions raylib INTERFACE_COMPILE_DEFINITIONS)
    if(PLATFORM_DESKTOP_SDL IN_LIST raylib_definitions)
        target_link_libraries(keel_bench PRIVATE raylib)
        set_property(SOURCE sprite_peers.cpp APPEND PROPERTY COMPILE_DEFINITIONS KEEL_BENCH_RAYLIB)
    endif()
endif()

add_subdirectory(physics_peers)
