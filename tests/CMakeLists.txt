find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_custom_target(sanitized_tests)

# keel_tests(MODULE [SANITIZED] SOURCES file... USES target...)
# SANITIZED suites run a second time under ASan and UBSan.
function(keel_tests module)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SANITIZED" "" "SOURCES;USES")
    set(target ${module}_tests)
    add_executable(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE ${arg_USES} GTest::gmock GTest::gtest_main)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${target} PRIVATE KEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Test bodies compile twice as fast; the engine under test stays fully optimised.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    set(label plain)
    if(arg_SANITIZED)
        set(label sanitized)
        add_dependencies(sanitized_tests ${target})
    endif()
    # RapidCheck takes its seed from the environment. Run the program itself to try a new seed each time.
    gtest_discover_tests(${target} TEST_PREFIX ${module}. DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${label} ENVIRONMENT "RC_PARAMS=seed=1 max_success=200 max_size=300")
endfunction()

add_subdirectory(core)
add_subdirectory(ecs)
add_subdirectory(profiler)
add_subdirectory(transform)
add_subdirectory(assets)
add_subdirectory(scene)
add_subdirectory(input)
add_subdirectory(platform)
add_subdirectory(app)
add_subdirectory(actions)
add_subdirectory(audio)
add_subdirectory(render2d)
