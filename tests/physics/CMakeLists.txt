keel_tests(physics SANITIZED THREADED
    SOURCES bodies_test.cpp contacts_test.cpp machines_test.cpp queries_test.cpp state_test.cpp
            characters_test.cpp one_way_test.cpp
    USES keel::physics2d keel::physics3d)
