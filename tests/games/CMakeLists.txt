add_library(playthrough STATIC playthrough.cpp)
target_link_libraries(playthrough PUBLIC game_shell GTest::gmock)
target_include_directories(playthrough PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(playthrough PRIVATE KEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

keel_tests(games SOURCES shell_test.cpp synth_test.cpp USES playthrough game_synth)
keel_tests(swarm SOURCES ../support/allocation_counter.cpp swarm_test.cpp USES playthrough swarm_game)
keel_tests(asteroids SOURCES asteroids_test.cpp USES playthrough asteroids_game)
keel_use_internals(asteroids_tests net)
keel_tests(platformer SOURCES platformer_test.cpp USES playthrough platformer_game)
keel_tests(marble SOURCES marble_test.cpp USES playthrough marble_game)

if(NOT LINUX)
    return()
endif()

keel_tests(soak THREADED SOURCES soak_test.cpp
           USES asteroids_game marble_game platformer_game swarm_game SDL2::SDL2 fmt::fmt)
