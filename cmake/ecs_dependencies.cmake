# What keel::ecs needs. Read by the build and by the installed package.
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
# Debian 12's SLEEF has no CMake package, and keel::ecs does without pkg-config.
if(NOT TARGET keel_sleef)
    find_path(KEEL_SLEEF_INCLUDE_DIR sleef.h REQUIRED)
    find_library(KEEL_SLEEF_LIBRARY sleef REQUIRED)
    add_library(keel_sleef UNKNOWN IMPORTED)
    set_target_properties(keel_sleef PROPERTIES
        IMPORTED_LOCATION "${KEEL_SLEEF_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${KEEL_SLEEF_INCLUDE_DIR}")
endif()
if(NOT EMSCRIPTEN)
    find_package(TBB REQUIRED)
    find_package(Threads REQUIRED)
endif()
