keel_module(platform SOURCES gamepads.cpp saved_file.cpp sdl_events.cpp user_file.cpp user_settings.cpp window.cpp
            USES keel::input keel::scene PRIVATE SDL2::SDL2
    INTERNALS files json scene input)
