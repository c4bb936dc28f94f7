keel_module(particles SOURCES particles2d.cpp pool.cpp style.cpp USES keel::render2d)
