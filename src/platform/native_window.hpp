// A window of the system, or a canvas of the page, with its OpenGL context: native_window_desktop.cpp and
// native_window_web.cpp. What SDL does alike on both is left to Window.
#pragma once

#include "keyboard.hpp"
#include "platform/gl_functions.hpp"
#include "touch_screens.hpp"

#include <keel/platform/window.hpp>

#include <SDL_video.h>

#include <memory>

namespace keel {

class NativeWindow {
public:
    /// What has happened outside the game since it last asked.
    struct News {
        bool is_context_lost = false;
        bool is_context_restored = false;
        bool is_fullscreen = false;
    };

    /// OpenGL ES 3.0, which in a browser is WebGL 2, as opposed to OpenGL 3.3 core.
    static bool uses_gles();
    static bool can_resize();

    /// Makes its context current. A headless one is for drawing alone.
    explicit NativeWindow(const WindowOptions& options);
    ~NativeWindow();

    SDL_Window* sdl() const;
    TouchScreens& touch_screens() { return touch_screens_; }
    /// Not when headless.
    Keyboard& keyboard() { return *keyboard_; }
    IVec2 pixel_size() const;
    void set_size(IVec2 size) const;
    void set_fullscreen(bool fullscreen);
    void set_vsync(bool vsync) const;
    /// Once a frame.
    News update();

    const GlFunctions& gl() const { return gl_; }
    void make_current() const;
    void swap_buffers() const;
    void replace_context();

private:
    struct State;

    TouchScreens touch_screens_;
    std::unique_ptr<Keyboard> keyboard_;
    GlFunctions gl_;
    std::unique_ptr<State> state_;
};

} // namespace keel
