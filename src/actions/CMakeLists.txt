keel_module(actions SOURCES actions.cpp bindings.cpp bindings_file.cpp match_controls.cpp rebinder.cpp
            USES keel::input PRIVATE keel::assets keel::platform
    INTERNALS core files)
