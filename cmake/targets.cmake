# Most of a small file's time goes on headers, so one unit a target builds about three times as fast.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()
# GCC takes a joined source for a header, and warns of its anonymous namespaces.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# keel::keel is every module; keel_module adds each one to it.
add_library(keel INTERFACE)
add_library(keel::keel ALIAS keel)

# keel_use_internals(TARGET module...): lets it include "MODULE/header.hpp" from src/MODULE/internal.
function(keel_use_internals target)
    foreach(module IN LISTS ARGN)
        target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/${module}/internal)
        if(TARGET keel_${module} AND NOT target STREQUAL keel_${module})
            target_link_libraries(${target} PRIVATE keel_${module})
        endif()
    endforeach()
endfunction()

# keel_module(NAME SOURCES file... [USES target...] [PRIVATE target...] [OPTIONAL target...] [INTERNALS module...])
# One static library a module: it links only what it names, so a call up the layering fails to link.
# It sees its own headers, and the internal ones of INTERNALS alone.
# An OPTIONAL module is one that an option may have left out; the code that calls it is under #ifndef KEEL_NO_...
function(keel_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE;OPTIONAL;INTERNALS")
    foreach(module IN LISTS arg_OPTIONAL)
        if(TARGET ${module})
            list(APPEND arg_PRIVATE ${module})
        endif()
    endforeach()
    add_library(keel_${name} STATIC ${arg_SOURCES})
    add_library(keel::${name} ALIAS keel_${name})
    set_target_properties(keel_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(keel_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    keel_use_internals(keel_${name} ${name} ${arg_INTERNALS})
    target_link_libraries(keel_${name} PUBLIC ${arg_USES} PRIVATE fmt::fmt ${arg_PRIVATE})
    # A page is downloaded before it is played, and a frame spends little time in these.
    set(cold "profiler|files|json|assets|scene|input|platform|glsl|gfx|app|saves|save_menu|actions|audio|translation|text|ui|settings|net|online|online_menu|tools")
    if(EMSCRIPTEN AND name MATCHES "^(${cold})$")
        target_compile_options(keel_${name} PRIVATE $<$<CONFIG:Release>:-Oz>)
    endif()
    target_link_libraries(keel INTERFACE keel_${name})
    if(name MATCHES "^(core|threads|ecs)$")
        install(TARGETS keel_${name} EXPORT keel-ecs-targets)
    else()
        install(TARGETS keel_${name} EXPORT keel-engine-targets)
    endif()
endfunction()

# keel_program(NAME file...): an example or a game, as `./dev run NAME` finds it.
function(keel_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE keel::keel)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    # A link, so that hot reload follows the files that are under version control.
    cmake_path(GET ARGV1 PARENT_PATH folder)
    cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR "${folder}" assets OUTPUT_VARIABLE assets)
    if(IS_DIRECTORY ${assets})
        file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
        file(CREATE_LINK ${assets} ${PROJECT_BINARY_DIR}/bin/${name}.assets SYMBOLIC)
    endif()
endfunction()

# Clang 19 rejects a template in RapidJSON 1.1's document.h that nothing uses. The engine does not include it.
set(KEEL_RAPIDJSON_TREE_FLAGS
    "$<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")
