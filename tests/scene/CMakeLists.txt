keel_tests(scene SANITIZED SOURCES python_import_test.cpp round_trip_test.cpp scene_test.cpp
           USES keel::scene rapidcheck)
