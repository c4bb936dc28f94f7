keel_module(transform SOURCES hierarchy.cpp transform.cpp USES keel::ecs)
