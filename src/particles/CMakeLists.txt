keel_module(particles SOURCES emission.cpp particles2d.cpp pool.cpp USES keel::render2d)
