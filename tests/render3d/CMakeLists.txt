keel_tests(render3d
    SOURCES camera_test.cpp colliders_test.cpp lights_test.cpp materials_test.cpp meshes_test.cpp
            textures_test.cpp translucency_test.cpp
    USES keel::app keel::physics3d keel::render2d keel::render3d fmt::fmt)
