keel_tests(render2d
    SOURCES camera_test.cpp clip_test.cpp effects_test.cpp interpolation_test.cpp scene_test.cpp
            shapes_test.cpp sprite_test.cpp
    USES keel::app keel::render2d)
# Apart, since it replaces operator new.
keel_tests(render2d_allocations SOURCES allocations_test.cpp ../support/allocation_counter.cpp
    USES keel::app keel::render2d)
