# A library, so that the tests play the same game.
add_library(swarm_game STATIC art.cpp drones.cpp game.cpp hud.cpp ship.cpp)
target_link_libraries(swarm_game PUBLIC keel::keel)
target_include_directories(swarm_game PUBLIC ..)

keel_program(swarm main.cpp)
target_link_libraries(swarm PRIVATE swarm_game)
