if(box2d_VERSION MATCHES "^3\\.1\\.")
    set(back_end box2d3/contacts.cpp box2d3/joints.cpp box2d3/sensors.cpp box2d3/shapes.cpp box2d3/solver.cpp
                 box2d3/surfaces.cpp box2d3/tasks.cpp)
elseif(box2d_VERSION MATCHES "^2\\.4\\.")
    set(back_end box2d2/contacts.cpp box2d2/internals.cpp box2d2/joints.cpp box2d2/pacing.cpp
                 box2d2/pair_filter.cpp box2d2/saved_world.cpp box2d2/shapes.cpp box2d2/solver.cpp)
else()
    message(FATAL_ERROR "Keel needs Box2D 2.4 or 3.1, but ${box2d_DIR} has ${box2d_VERSION}: set box2d_DIR")
endif()
message(STATUS "2D physics runs on Box2D ${box2d_VERSION}")

keel_module(physics2d
    SOURCES ${back_end} convex.cpp mass.cpp physics2d.cpp python_import_2d.cpp
    USES keel::physics
    PRIVATE box2d::box2d
    INTERNALS core threads assets scene physics)
target_compile_definitions(keel_physics2d PRIVATE KEEL_BOX2D_VERSION="${box2d_VERSION}")
