keel_tests(scene SANITIZED
    SOURCES assets_test.cpp omissions_test.cpp prefabs_test.cpp python_import_test.cpp round_trip_test.cpp
            scene_test.cpp world_image_test.cpp
    USES keel::scene rapidcheck)

if(NOT LINUX)
    return()
endif()

add_executable(find_scene find_scene.cpp)
target_link_libraries(find_scene PRIVATE keel::scene)
add_test(NAME scene.AGameUsesItsOwnFilesWhereverItIsStarted
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/find_scene_test.sh $<TARGET_FILE:find_scene>)
