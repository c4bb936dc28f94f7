keel_tests(assets SANITIZED THREADED
    SOURCES assets_test.cpp files_test.cpp hot_reload_test.cpp neighbours_test.cpp unloading_test.cpp
    USES keel::assets)

if(NOT LINUX)
    return()
endif()

add_executable(find_asset find_asset.cpp)
target_link_libraries(find_asset PRIVATE keel::assets)
target_compile_definitions(assets_tests PRIVATE FIND_ASSET="$<TARGET_FILE:find_asset>")
add_dependencies(assets_tests find_asset)
