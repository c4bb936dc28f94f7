keel_module(physics SOURCES checker.cpp shadow_tables.cpp touching.cpp USES keel::scene
    INTERNALS assets scene)
