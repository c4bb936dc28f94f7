keel_module(testing SOURCES game_tester.cpp USES keel::app)
