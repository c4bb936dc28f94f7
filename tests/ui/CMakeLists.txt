keel_tests(ui SOURCES ui_test.cpp USES keel::app keel::ui)
