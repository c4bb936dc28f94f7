if(EMSCRIPTEN)
    set(host web)
else()
    set(host desktop)
endif()

keel_module(platform
    SOURCES gamepads.cpp host_${host}.cpp keyboard_${host}.cpp native_window_${host}.cpp saved_file.cpp
            sdl_events.cpp touch_screens.cpp user_file.cpp user_settings.cpp window.cpp
    USES keel::input keel::scene PRIVATE SDL2::SDL2 PkgConfig::keel_utf8proc
    INTERNALS core files json scene input)
