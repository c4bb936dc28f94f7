keel_module(input SOURCES input.cpp input_state.cpp text_event.cpp tick_input.cpp USES keel::ecs)
