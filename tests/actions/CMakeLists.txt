keel_tests(actions SANITIZED SOURCES actions_test.cpp combinations_test.cpp pushes_test.cpp
           USES keel::actions keel::app SDL2::SDL2)
