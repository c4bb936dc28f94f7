keel_tests(audio SANITIZED THREADED SOURCES device_test.cpp files_test.cpp mix_test.cpp timing_test.cpp
           USES keel::app keel::audio keel::scene PkgConfig::keel_sndfile)
