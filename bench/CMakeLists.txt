# Each file but main.cpp and harness.cpp is a suite that registers itself.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(keel_bench ${sources})
target_link_libraries(keel_bench PRIVATE keel::keel fmt::fmt)

# The restart suite installs this build.
add_dependencies(keel_bench keel_cli)
set_property(SOURCE restart_bench.cpp APPEND PROPERTY COMPILE_DEFINITIONS KEEL_BUILD_DIR="${PROJECT_BINARY_DIR}")

# Peers are compiled into the same program, so they get the same flags.
find_package(EnTT QUIET)
if(EnTT_FOUND)
    target_link_libraries(keel_bench PRIVATE EnTT::EnTT)
    target_compile_definitions(keel_bench PRIVATE KEEL_BENCH_ENTT)
    set_property(SOURCE restart_bench.cpp APPEND PROPERTY COMPILE_DEFINITIONS
        KEEL_ENTT_INCLUDE="$<JOIN:$<TARGET_PROPERTY:EnTT::EnTT,INTERFACE_INCLUDE_DIRECTORIES>,:>")
endif()
