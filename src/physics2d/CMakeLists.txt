keel_module(physics2d
    SOURCES box2d2/contacts.cpp box2d2/joints.cpp box2d2/shapes.cpp box2d2/solver.cpp convex.cpp mass.cpp
            physics2d.cpp python_import_2d.cpp
    USES keel::physics
    PRIVATE box2d::box2d)
