keel_tests(testing SOURCES game_tester_test.cpp USES keel::testing keel::render2d)
