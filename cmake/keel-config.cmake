# find_package(keel) gives keel::keel and keel::ecs.
# find_package(keel COMPONENTS ecs) gives keel::ecs alone, and looks for no graphics library.
include(${CMAKE_CURRENT_LIST_DIR}/ecs_dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/keel-ecs-targets.cmake)

if(NOT "${${CMAKE_FIND_PACKAGE_NAME}_FIND_COMPONENTS}" STREQUAL "ecs")
    include(${CMAKE_CURRENT_LIST_DIR}/built_with.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/engine_dependencies.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/keel-engine-targets.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/game.cmake)
endif()
