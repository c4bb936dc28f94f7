keel_tests(states SANITIZED SOURCES states_test.cpp USES keel::input keel::scene keel::states)
