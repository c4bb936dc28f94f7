# Gives everything that links Keel the same sin, exp and pow on every platform. docs/determinism.md says how.
if(MSVC OR APPLE)
    return()
endif()
target_sources(keel_core PRIVATE libm.cpp)
if(WIN32 OR EMSCRIPTEN)
    target_sources(keel_core PRIVATE fma.cpp)
endif()
# Objects of their own, so that a program which takes only these from the library needs no others.
set_source_files_properties(fma.cpp libm.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(keel_core PRIVATE keel_sleef)
target_include_directories(keel_core SYSTEM PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/keel/core/libm>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/keel/core/libm>)
target_compile_options(keel_core PUBLIC "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-include keel_libm.hpp>")
# The linker takes them even if only a library calls them.
target_link_options(keel_core INTERFACE LINKER:-u,keel_sin)
