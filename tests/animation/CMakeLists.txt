keel_tests(animation SOURCES clips_test.cpp motion_test.cpp sheet_files_test.cpp USES keel::app keel::animation)
