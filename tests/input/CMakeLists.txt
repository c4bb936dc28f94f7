keel_tests(input SANITIZED SOURCES input_test.cpp touch_test.cpp USES keel::input)
