set(sources desync_test.cpp guards_test.cpp input_test.cpp match_test.cpp menu_test.cpp)
if(LINUX)
    list(APPEND sources sockets_test.cpp)
endif()
keel_tests(online THREADED SOURCES ${sources} USES keel::keel fmt::fmt)
keel_use_internals(online_tests net)

if(NOT LINUX)
    return()
endif()

add_executable(arena arena_main.cpp)
target_link_libraries(arena PRIVATE keel::keel)
target_compile_options(arena PRIVATE $<$<CONFIG:Release>:-O1>)
add_test(NAME online.RealProcessesAreKilledAndStopped
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/processes_test.sh $<TARGET_FILE:arena> $<TARGET_FILE:keel_cli>)
set_tests_properties(online.RealProcessesAreKilledAndStopped PROPERTIES TIMEOUT 180)
