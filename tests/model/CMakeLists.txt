keel_tests(model SANITIZED
    SOURCES animation_test.cpp gltf_test.cpp instance_test.cpp mesh_test.cpp obj_test.cpp samples_test.cpp
    USES keel::model fmt::fmt)
# Apart, since it replaces operator new.
keel_tests(model_allocations SANITIZED SOURCES allocations_test.cpp ../support/allocation_counter.cpp USES keel::model)
