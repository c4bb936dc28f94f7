keel_module(particles SOURCES particles2d.cpp pool.cpp style.cpp USES keel::render2d OPTIONAL keel::render3d
    INTERNALS core transform)
if(KEEL_3D)
    target_sources(keel_particles PRIVATE particles3d.cpp)
endif()
