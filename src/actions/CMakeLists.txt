keel_module(actions SOURCES actions.cpp bindings.cpp bindings_file.cpp rebinder.cpp
            USES keel::input PRIVATE keel::assets keel::platform
    INTERNALS core files)
