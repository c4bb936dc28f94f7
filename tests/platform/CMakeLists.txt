keel_tests(platform SANITIZED SOURCES gamepads_test.cpp USES keel::platform SDL2::SDL2)
keel_use_internals(platform_tests ecs)
# Apart, since it opens a window, and the system's libraries leak when they do.
keel_tests(window SOURCES text_input_test.cpp touch_screens_test.cpp USES keel::platform SDL2::SDL2)

if(NOT LINUX AND NOT EMSCRIPTEN)
    return()
endif()

# Real layouts under X11, and a real input method and clipboard in Chromium.
add_executable(typing_probe typing_probe.cpp)
target_link_libraries(typing_probe PRIVATE keel::actions keel::app)
if(EMSCRIPTEN)
    add_test(NAME typing
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/browser_test.sh ${KEEL_COMMAND} $<TARGET_FILE:typing_probe>)
    add_custom_target(typing_tests)
    add_dependencies(typing_tests typing_probe)
    add_dependencies(all_tests typing_tests)
else()
    add_test(NAME platform.KeysAreNamedByTheLayout
             COMMAND xvfb-run --auto-servernum --server-args=-screen\ 0\ 1024x768x24
                     bash ${CMAKE_CURRENT_SOURCE_DIR}/layouts_test.sh $<TARGET_FILE:typing_probe>)
endif()
