# What keel::ecs needs. Read by the build and by the installed package.
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
if(NOT EMSCRIPTEN)
    find_package(TBB REQUIRED)
    find_package(Threads REQUIRED)
endif()
