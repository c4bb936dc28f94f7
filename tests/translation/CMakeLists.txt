keel_tests(translation SANITIZED
    SOURCES ../support/allocation_counter.cpp catalog_test.cpp gettext_test.cpp languages_test.cpp phrases_test.cpp
    USES keel::translation keel::app)

# It opens a window, whose libraries leak.
if(LINUX)
    keel_tests(linux_language SOURCES linux_language_test.cpp USES keel::translation keel::app)
endif()
