cmake_minimum_required(VERSION 3.25)
project(flat_game LANGUAGES CXX)

if(KEEL_SOURCE)
    add_subdirectory(${KEEL_SOURCE} keel)
else()
    find_package(keel REQUIRED)
endif()

add_executable(flat_game main.cpp)
target_link_libraries(flat_game PRIVATE keel::keel)
