keel_tests(settings SOURCES settings_test.cpp USES keel::actions keel::audio keel::settings keel::testing)
