keel_tests(particles SOURCES particles2d_test.cpp particles3d_test.cpp USES keel::app keel::particles)
