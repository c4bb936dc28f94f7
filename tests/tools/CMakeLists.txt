keel_tests(tools
    SOURCES debug_draw_test.cpp inspector_test.cpp panels_test.cpp recording_test.cpp spatial_test.cpp
            time_travel_test.cpp desk.cpp
    USES swarm_game keel::imgui)

# `hello` links the whole engine and never calls dev_tools.
add_test(NAME tools.OnlyAGameThatCallsThemLinksImGui
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/linking_test.sh ${CMAKE_NM} $<TARGET_FILE:hello> $<TARGET_FILE:dev_tools>)
