keel_tests(saves THREADED
    SOURCES files_test.cpp menu_test.cpp patches_test.cpp resume_test.cpp versions_test.cpp whole_world_test.cpp
    USES keel::keel)
keel_use_internals(saves_tests saves app)
