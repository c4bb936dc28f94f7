keel_tests(glsl SOURCES effects_test.cpp USES keel::render2d keel::testing)

# Once more through the web's translator, in Mesa's OpenGL ES 3.0.
if(TARGET keel_glsl_translator)
    target_link_libraries(glsl_tests PRIVATE keel_glsl_translator)
    add_test(NAME glsl.InOpenGlEs COMMAND glsl_tests)
    set_tests_properties(glsl.InOpenGlEs PROPERTIES ENVIRONMENT "KEEL_GLES=1;MESA_GLES_VERSION_OVERRIDE=3.0")
endif()
