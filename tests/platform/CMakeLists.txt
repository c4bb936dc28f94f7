keel_tests(platform SANITIZED SOURCES gamepads_test.cpp touch_screens_test.cpp USES keel::platform SDL2::SDL2)
