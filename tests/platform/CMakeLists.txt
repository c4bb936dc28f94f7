keel_tests(platform SANITIZED SOURCES gamepads_test.cpp USES keel::platform SDL2::SDL2)
# Apart, since it opens a window, and the graphics driver leaks. `./dev memory` passes over that.
keel_tests(window SOURCES touch_screens_test.cpp USES keel::platform SDL2::SDL2)
