keel_tests(profiler SANITIZED SOURCES profiler_test.cpp USES keel::profiler)
