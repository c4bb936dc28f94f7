keel_tests(app SOURCES app_test.cpp mistakes_test.cpp replay_test.cpp rollback_test.cpp stored_files_test.cpp
                       sync_test_test.cpp user_files_test.cpp watched_components_test.cpp
           USES keel::keel)

if(NOT LINUX)
    return()
endif()

# A real window on a virtual display, with real key presses.
add_executable(window_probe window_probe.cpp)
target_link_libraries(window_probe PRIVATE keel::keel)
add_test(NAME app.RealWindow COMMAND xvfb-run --auto-servernum --server-args=-screen\ 0\ 1024x768x24
                                     bash ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh $<TARGET_FILE:window_probe>)

add_test(NAME app.SwarmRecordedInAWindow
         COMMAND xvfb-run --auto-servernum bash ${CMAKE_CURRENT_SOURCE_DIR}/record_test.sh
                 Swarm "Return d Up w space" $<TARGET_FILE:swarm> --count 2000)
add_test(NAME app.PongRecordedInAWindow
         COMMAND xvfb-run --auto-servernum bash ${CMAKE_CURRENT_SOURCE_DIR}/record_test.sh
                 Pong "w s Down Up w w s" $<TARGET_FILE:pong>)
