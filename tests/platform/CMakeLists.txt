keel_tests(platform SANITIZED SOURCES gamepads_test.cpp USES keel::platform SDL2::SDL2)
keel_use_internals(platform_tests ecs)
# Apart, since it opens a window, and the system's libraries leak when they do.
keel_tests(window SOURCES touch_screens_test.cpp USES keel::platform SDL2::SDL2)
