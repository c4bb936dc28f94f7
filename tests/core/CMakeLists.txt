keel_tests(core SANITIZED SOURCES random_test.cpp reflect_test.cpp USES keel::core)
