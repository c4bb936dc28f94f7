# A library, so that the tests play the same game.
add_library(platformer_game STATIC creatures.cpp effects.cpp fox.cpp game.cpp hud.cpp journey.cpp level.cpp props.cpp)
target_link_libraries(platformer_game PUBLIC game_shell)
# As one unit, so that the engine's headers are read once.
set_target_properties(platformer_game PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

keel_program(platformer main.cpp)
target_link_libraries(platformer PRIVATE platformer_game)

game_sounds(platformer compose.cpp)
