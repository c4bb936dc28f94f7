# A library, so that the tests play the same game.
add_library(asteroids_game STATIC art.cpp combat.cpp effects.cpp game.cpp hud.cpp neon.cpp rocks.cpp rules.cpp
                                  saucer.cpp ship.cpp sky.cpp)
target_link_libraries(asteroids_game PUBLIC game_shell)

keel_program(asteroids main.cpp)
target_link_libraries(asteroids PRIVATE asteroids_game)

game_sounds(asteroids composer.cpp)
