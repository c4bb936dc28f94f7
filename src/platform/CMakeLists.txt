keel_module(platform SOURCES gamepads.cpp sdl_events.cpp user_file.cpp user_settings.cpp window.cpp
            USES keel::assets keel::input PRIVATE SDL2::SDL2)
