# One folder an example, named as `./dev run NAME` finds it.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
    cmake_path(GET main PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    keel_program(${name} ${main})
endforeach()

target_link_libraries(dev_tools PRIVATE keel::imgui)
