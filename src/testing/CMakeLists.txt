keel_module(testing SOURCES game_tester.cpp widget_tester.cpp USES keel::app PRIVATE keel::ui)
