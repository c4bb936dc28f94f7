keel_module(particles SOURCES particles2d.cpp particles3d.cpp pool.cpp style.cpp USES keel::render2d keel::render3d)
