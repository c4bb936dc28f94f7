cmake_minimum_required(VERSION 3.25)
project(@NAME@ VERSION 0.1.0 LANGUAGES CXX)

find_package(keel REQUIRED)

# The game and its test share these sources. List new ones here.
add_library(gameplay OBJECT game.cpp)
target_link_libraries(gameplay PUBLIC keel::keel)
target_precompile_headers(gameplay PRIVATE <keel/keel.hpp>)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE gameplay)
target_precompile_headers(game REUSE_FROM gameplay)
set_target_properties(game PROPERTIES OUTPUT_NAME ${PROJECT_NAME} RUNTIME_OUTPUT_DIRECTORY bin)
# What `keel run` starts, and what `keel build` ships with it. Add ICON icon.png for one of your own.
keel_game(game TITLE @CMAKE_TITLE@ DATA assets scenes)

enable_testing()
add_executable(game_test tests/game_test.cpp)
target_link_libraries(game_test PRIVATE gameplay)
target_precompile_headers(game_test REUSE_FROM gameplay)
add_test(NAME game_test COMMAND game_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
