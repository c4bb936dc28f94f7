# A library, so that the tests play the same game.
add_library(swarm_game STATIC arena.cpp art.cpp controls.cpp drones.cpp feedback.cpp game.cpp hud.cpp ship.cpp)
target_link_libraries(swarm_game PUBLIC game_shell)
target_compile_definitions(swarm_game INTERFACE SWARM_ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")

keel_program(swarm main.cpp)
target_link_libraries(swarm PRIVATE swarm_game)

game_sounds(swarm composer.cpp)
