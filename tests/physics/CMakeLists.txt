keel_tests(physics SANITIZED THREADED
    SOURCES bodies_test.cpp carryover_test.cpp characters_test.cpp contacts_test.cpp crowds_test.cpp hulls_test.cpp
            machines_test.cpp one_way_test.cpp pending_test.cpp placed_joints_test.cpp queries_test.cpp
            rollback_test.cpp spin_test.cpp state_test.cpp substeps_test.cpp sweeps_test.cpp
    USES keel::physics2d keel::physics3d)
# Apart, since it replaces operator new.
keel_tests(physics_memory SANITIZED SOURCES out_of_memory_test.cpp ../support/allocation_counter.cpp
    USES keel::physics2d keel::physics3d)
