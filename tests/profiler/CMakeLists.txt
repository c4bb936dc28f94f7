keel_tests(profiler SANITIZED THREADED SOURCES profiler_test.cpp USES keel::profiler)
target_compile_options(profiler_tests PRIVATE "${KEEL_RAPIDJSON_TREE_FLAGS}")
