keel_tests(tools
    SOURCES debug_draw_test.cpp inspector_test.cpp panels_test.cpp recording_test.cpp spatial_test.cpp
            time_travel_test.cpp desk.cpp
    USES swarm_game keel::imgui)

if(NOT LINUX)
    return()
endif()

# `hello` links the whole engine and never calls dev_tools.
add_test(NAME tools.OnlyAGameThatCallsThemLinksImGui
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/linking_test.sh ${CMAKE_NM} $<TARGET_FILE:hello> $<TARGET_FILE:dev_tools>)

# A real window on a virtual display, with another keyboard layout.
add_executable(desktop_probe desktop_probe.cpp)
target_link_libraries(desktop_probe PRIVATE keel::keel keel::imgui SDL2::SDL2)
add_test(NAME tools.RealDesktop COMMAND xvfb-run --auto-servernum --server-args=-screen\ 0\ 1024x768x24
                                        bash ${CMAKE_CURRENT_SOURCE_DIR}/desktop_test.sh $<TARGET_FILE:desktop_probe>)
