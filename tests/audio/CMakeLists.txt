keel_tests(audio SANITIZED THREADED SOURCES files_test.cpp mix_test.cpp timing_test.cpp
           USES keel::app keel::audio keel::scene PkgConfig::keel_sndfile)
if(LINUX)
    target_sources(audio_tests PRIVATE device_test.cpp)
endif()
