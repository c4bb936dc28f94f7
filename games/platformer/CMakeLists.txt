# A library, so that the tests play the same game.
add_library(platformer_game STATIC
    creatures.cpp effects.cpp fox.cpp game.cpp hud.cpp journey.cpp level.cpp props.cpp slots.cpp)
target_link_libraries(platformer_game PUBLIC game_shell)

keel_program(platformer main.cpp)
target_link_libraries(platformer PRIVATE platformer_game)

game_sounds(platformer composer.cpp)
