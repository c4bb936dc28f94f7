#include "native_window.hpp"
#include "sdl_video.hpp"

#include <keel/core/log.hpp>

#include <string_view>

namespace keel {
namespace {

/// SDL's offscreen driver needs EGL, which Windows lacks. A hidden window serves there.
#ifdef _WIN32
constexpr const char* HEADLESS_DRIVER = "windows";
#else
constexpr const char* HEADLESS_DRIVER = "offscreen";
#endif

bool is_set(const char* setting) {
    return setting && *setting != '\0';
}

bool has_user_chosen_driver() {
    return is_set(SDL_GetHint(SDL_HINT_VIDEODRIVER));
}

/// With no display SDL falls back to its offscreen driver, and the game would run unseen for ever.
void check_display() {
    if (std::string_view(SDL_GetCurrentVideoDriver()) != "offscreen" || has_user_chosen_driver()) return;
    throw Error("there is no display to open a window on: run with --headless");
}

Uint32 window_flags(const WindowOptions& options) {
    if (options.headless) return SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN;
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI;
    if (options.resizable) flags |= SDL_WINDOW_RESIZABLE;
    if (options.fullscreen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    return flags;
}

/// SDL reads this for the window too, to pick a library and a pixel format.
void describe_context(bool is_gles) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_gles ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_gles ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    // Frames are drawn in a texture and only copied to the window, so it needs no depth.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

template <class Function>
void load_gl_function(Function& function, const char* name) {
    function = reinterpret_cast<Function>(SDL_GL_GetProcAddress(name));
    if (!function) throw Error(fmt::format("the OpenGL driver has no {}", name));
}

} // namespace

struct NativeWindow::State {
    VideoSubsystem video;
    bool is_gles = uses_gles();
    bool is_fullscreen = false;
    SdlWindow window{nullptr, SDL_DestroyWindow};
    std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context{nullptr, SDL_GL_DeleteContext};

    State(const WindowOptions& options, const char* driver)
        : video(options.headless, driver), is_fullscreen(options.fullscreen) {
        if (!options.headless) check_display();
        describe_context(is_gles);
        // Frames are drawn in a texture and only copied here, so a headless window needs no area.
        window = open_sdl_window(options.title, options.headless ? IVec2{1, 1} : options.size,
                                 window_flags(options));
    }
};

bool NativeWindow::uses_gles() {
    const char* setting = SDL_getenv("KEEL_GLES");
    return setting && std::string_view(setting) == "1";
}

bool NativeWindow::can_resize() {
    return true;
}

NativeWindow::NativeWindow(const WindowOptions& options) {
    if (!options.headless) keyboard_ = std::make_unique<Keyboard>();
    const auto open = [&](const char* driver) {
        state_.reset();
        state_ = std::make_unique<State>(options, driver);
        replace_context();
    };
    // SDL 2 tries X11 first, where a Wayland desktop hides the display's pixel density.
    const bool is_on_wayland =
        std::string_view(SDL_GetPlatform()) == "Linux" && is_set(SDL_getenv("WAYLAND_DISPLAY"));
    if (is_on_wayland && !options.headless && !has_user_chosen_driver()) {
        try {
            open("wayland");
            return;
        } catch (const Error& error) {
            log_info(fmt::format("Wayland does not work, so SDL picks another driver: {}", error.what()));
        }
    }
    open(options.headless ? HEADLESS_DRIVER : nullptr);
}

NativeWindow::~NativeWindow() = default;

SDL_Window* NativeWindow::sdl() const {
    return state_->window.get();
}

IVec2 NativeWindow::pixel_size() const {
    IVec2 pixels{};
    SDL_GL_GetDrawableSize(sdl(), &pixels.x, &pixels.y);
    return pixels;
}

void NativeWindow::set_size(IVec2 size) const {
    SDL_SetWindowSize(sdl(), size.x, size.y);
}

void NativeWindow::set_fullscreen(bool fullscreen) {
    if (SDL_SetWindowFullscreen(sdl(), fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        throw_sdl_error("cannot switch between a window and the full screen");
    state_->is_fullscreen = fullscreen;
}

void NativeWindow::set_vsync(bool vsync) const {
    make_current();
    // Some drivers refuse, and some accept without waiting. App's frame cap covers both.
    SDL_GL_SetSwapInterval(vsync ? 1 : 0);
}

NativeWindow::News NativeWindow::update() {
    return {.is_fullscreen = state_->is_fullscreen};
}

void NativeWindow::make_current() const {
    SDL_GL_MakeCurrent(sdl(), state_->context.get());
}

void NativeWindow::swap_buffers() const {
    SDL_GL_SwapWindow(sdl());
}

void NativeWindow::replace_context() {
    describe_context(state_->is_gles);
    state_->context.reset(SDL_GL_CreateContext(sdl()));
    if (!state_->context)
        throw_sdl_error(state_->is_gles ? "cannot start OpenGL ES 3.0" : "cannot start OpenGL 3.3");
#define KEEL_GL_LOAD(name) load_gl_function(gl_.name, "gl" #name);
    KEEL_GL_FUNCTIONS(KEEL_GL_LOAD)
#undef KEEL_GL_LOAD
    gl_.has_anisotropy = SDL_GL_ExtensionSupported("GL_EXT_texture_filter_anisotropic") == SDL_TRUE;
}

} // namespace keel
