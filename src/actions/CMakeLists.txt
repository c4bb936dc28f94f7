keel_module(actions
    SOURCES actions.cpp bindings.cpp bindings_file.cpp combinations.cpp listener.cpp
            match_controls.cpp pushes.cpp rebinder.cpp
    USES keel::input PRIVATE keel::assets keel::platform
    INTERNALS core files input)
