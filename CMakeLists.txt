cmake_minimum_required(VERSION 3.25)
project(keel VERSION 0.1.0 LANGUAGES CXX)

include(CMakeDependentOption)
option(KEEL_ECS_ONLY "Build keel::ecs alone, which needs no graphics package" OFF)
cmake_dependent_option(KEEL_DEVELOPER "Build tests, examples, games and benchmarks, with warnings as errors"
                       ON "PROJECT_IS_TOP_LEVEL;NOT KEEL_ECS_ONLY" OFF)
cmake_dependent_option(KEEL_FUZZ "Add the fuzzers, which need the compiler and flags of the fuzz preset" OFF KEEL_DEVELOPER OFF)

include(GNUInstallDirs)
include(cmake/ecs_dependencies.cmake)
if(NOT KEEL_ECS_ONLY)
    include(cmake/engine_dependencies.cmake)
endif()
include(cmake/targets.cmake)
include(cmake/game.cmake)

if(KEEL_DEVELOPER)
    set(CMAKE_CXX_EXTENSIONS OFF)
    add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Werror)
    # Clang 19 warns inside libstdc++ 12's own stable_sort.
    add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
    # Inside a game, only the modules that it links are built, and none is installed with it.
    add_subdirectory(src EXCLUDE_FROM_ALL)
    return()
endif()

add_subdirectory(src)
if(NOT KEEL_ECS_ONLY)
    add_subdirectory(cli)
endif()
include(cmake/install.cmake)
include(cmake/package.cmake)

if(KEEL_DEVELOPER)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples)
    add_subdirectory(games)
    add_subdirectory(bench)
endif()
