add_library(game_synth STATIC synth.cpp)
target_link_libraries(game_synth PUBLIC keel::audio)
target_include_directories(game_synth PUBLIC ..)

add_library(game_shell STATIC control_name.cpp menu_sounds.cpp shell.cpp words.cpp)
target_link_libraries(game_shell PUBLIC keel::keel PRIVATE game_synth)
target_include_directories(game_shell PUBLIC ..)

# game_sounds(NAME FILE): building NAME_sounds runs the program in FILE, which writes the game's sounds into
# its assets folder. They are committed, so nobody needs to run it to play.
function(game_sounds name file)
    if(CMAKE_CROSSCOMPILING)
        return()
    endif()
    add_executable(${name}_composer ${file})
    target_link_libraries(${name}_composer PRIVATE game_synth)
    add_custom_target(${name}_sounds ${name}_composer WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/assets)
endfunction()
