keel_tests(gfx SOURCES lost_context_test.cpp USES keel::keel)

# Mesa's OpenGL ES 3.0 has WebGL 2's shading language and formats. MESA_DEBUG prints each call that it refuses.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    foreach(suite gfx render2d render3d)
        add_test(NAME ${suite}.InOpenGlEs COMMAND ${suite}_tests --gtest_filter=-*EverySampleModel*)
        set_tests_properties(${suite}.InOpenGlEs PROPERTIES FAIL_REGULAR_EXPRESSION "Mesa: User error"
                             ENVIRONMENT "KEEL_GLES=1;MESA_GLES_VERSION_OVERRIDE=3.0;MESA_DEBUG=1")
    endforeach()
endif()
