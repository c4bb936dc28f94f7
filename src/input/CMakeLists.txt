keel_module(input SOURCES input.cpp input_state.cpp USES keel::ecs)
