keel_module(input SOURCES held_input.cpp input.cpp input_state.cpp key_names.cpp tick_input.cpp touches.cpp USES keel::ecs
    INTERNALS core)
