# A library, so that the tests play the same game.
add_library(marble_game STATIC course.cpp effects.cpp game.cpp hud.cpp marble.cpp puzzles.cpp rules.cpp view.cpp)
target_link_libraries(marble_game PUBLIC game_shell)

keel_program(marble main.cpp)
target_link_libraries(marble PRIVATE marble_game)

game_sounds(marble composer.cpp)
