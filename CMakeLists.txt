cmake_minimum_required(VERSION 3.25)
project(keel VERSION 0.1.0 LANGUAGES CXX)

option(KEEL_DEVELOPER "Build tests, examples, games and benchmarks, with warnings as errors" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/ecs_dependencies.cmake)
include(cmake/engine_dependencies.cmake)
include(cmake/targets.cmake)

if(KEEL_DEVELOPER)
    set(CMAKE_CXX_EXTENSIONS OFF)
    add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Werror)
endif()

add_subdirectory(src)
include(cmake/install.cmake)

if(KEEL_DEVELOPER)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples)
    add_subdirectory(games)
    add_subdirectory(bench)
endif()
