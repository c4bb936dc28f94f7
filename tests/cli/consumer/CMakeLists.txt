cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(KEEL_SOURCE)
    include(FetchContent)
    FetchContent_Declare(keel SOURCE_DIR ${KEEL_SOURCE})
    FetchContent_MakeAvailable(keel)
else()
    find_package(keel REQUIRED COMPONENTS ecs)
endif()

add_executable(ecs_only ecs_only.cpp)
target_link_libraries(ecs_only PRIVATE keel::ecs)
install(TARGETS ecs_only)
