keel_tests(transform SANITIZED SOURCES hierarchy_test.cpp USES keel::transform)
