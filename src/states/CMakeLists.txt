keel_module(states SOURCES states.cpp USES keel::ecs INTERNALS core)
