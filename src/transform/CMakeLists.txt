keel_module(transform SOURCES hierarchy.cpp transform.cpp world_matrix.cpp USES keel::ecs INTERNALS core ecs)
