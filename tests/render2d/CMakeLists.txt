keel_tests(render2d
    SOURCES camera_test.cpp effects_test.cpp interpolation_test.cpp scene_test.cpp shapes_test.cpp
            sprite_test.cpp
    USES keel::app keel::render2d)
