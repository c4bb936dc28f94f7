// SDL takes the input of the page's canvas. The context, the pixels and the full screen are the browser's own
// calls: SDL has one context a page, hears of no loss, and restyles the page for the full screen.
#include "native_window.hpp"
#include "sdl_video.hpp"

#include <emscripten/em_js.h>
#include <emscripten/html5.h>

#include <optional>
#include <string>
#include <utility>

// SDL 2.26 calls these from its own scripts without saying so.
EM_JS_DEPS(keel_sdl_video, "$UTF8ToString,$stringToUTF8");

// clang-format off
EM_JS(int, keel_add_hidden_canvas, (), {
    const number = Module.keelCanvases = (Module.keelCanvases ?? 0) + 1;
    document.body.append(Object.assign(document.createElement("canvas"), { id: "keel" + number, hidden: true, width: 1, height: 1 }));
    return number;
});

EM_JS(void, keel_remove_hidden_canvas, (int number), {
    const canvas = document.getElementById("keel" + number);
    // A page may hold only a few contexts, and one that waits for the garbage collector counts.
    canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    canvas.remove();
});

EM_JS(void, keel_keep_aspect, (double aspect), {
    const style = Module["canvas"].style;
    style.setProperty("width", "min(100vw, 100vh * " + aspect + ")", "important");
    style.setProperty("height", "min(100vh, 100vw / " + aspect + ")", "important");
    style.margin = "auto";
});

EM_JS(void, keel_want_fullscreen, (bool is_wanted), {
    // A browser allows it only soon after a gesture, so a refused wish waits for the next.
    const request = () => Module.keelWantsFullscreen && document.documentElement.requestFullscreen()
        .then(() => { Module.keelWantsFullscreen = false; }, () => {});
    if (Module.keelWantsFullscreen === undefined) {
        for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, request, true);
    }
    Module.keelWantsFullscreen = Boolean(is_wanted && document.fullscreenEnabled);
    if (is_wanted) request();
    else if (document.fullscreenElement) document.exitFullscreen();
    Module.keelLeftFullscreen = !is_wanted;
});

EM_JS(bool, keel_is_fullscreen, (), {
    return Boolean(Module.keelWantsFullscreen || (document.fullscreenElement && !Module.keelLeftFullscreen));
});
// clang-format on

namespace keel {
namespace {

constexpr const char* PAGE_CANVAS = "#canvas";

class HiddenCanvas {
public:
    HiddenCanvas() = default;
    HiddenCanvas(const HiddenCanvas&) = delete;
    HiddenCanvas& operator=(const HiddenCanvas&) = delete;
    ~HiddenCanvas() { keel_remove_hidden_canvas(number_); }

    std::string selector() const { return fmt::format("#keel{}", number_); }

private:
    int number_ = keel_add_hidden_canvas();
};

class WebGlContext {
public:
    explicit WebGlContext(std::string canvas) : canvas_(std::move(canvas)) {
        EmscriptenWebGLContextAttributes attributes;
        emscripten_webgl_init_context_attributes(&attributes);
        attributes.majorVersion = 2;
        attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
        // Frames are drawn in a texture and only copied to the canvas.
        attributes.depth = attributes.antialias = attributes.enableExtensionsByDefault = false;
        attributes.alpha = false;
        handle_ = emscripten_webgl_create_context(canvas_.c_str(), &attributes);
        if (!handle_) throw Error("cannot start WebGL 2");
        emscripten_set_webglcontextlost_callback(canvas_.c_str(), this, false, on_change);
        emscripten_set_webglcontextrestored_callback(canvas_.c_str(), this, false, on_change);
    }
    WebGlContext(const WebGlContext&) = delete;
    WebGlContext& operator=(const WebGlContext&) = delete;
    /// This also removes the canvas's event handlers.
    ~WebGlContext() { emscripten_webgl_destroy_context(handle_); }

    void make_current() const { emscripten_webgl_make_context_current(handle_); }
    bool is_lost() const { return emscripten_is_webgl_context_lost(handle_); }
    bool take_restoration() { return std::exchange(is_restored_, false); }
    /// A restored context has forgotten them.
    void enable_extensions(GlFunctions& gl) const {
        emscripten_webgl_enable_extension(handle_, "EXT_color_buffer_float");
        gl.has_anisotropy = emscripten_webgl_enable_extension(handle_, "EXT_texture_filter_anisotropic");
    }

private:
    static EM_BOOL on_change(int event, const void* /*reserved*/, void* self) {
        static_cast<WebGlContext*>(self)->is_restored_ = event == EMSCRIPTEN_EVENT_WEBGLCONTEXTRESTORED;
        // The browser restores a context only if its loss was handled.
        return true;
    }

    std::string canvas_;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle_ = 0;
    bool is_restored_ = false;
};

/// As many as the display has there, at any zoom.
IVec2 fit_pixels_to_display() {
    glm::dvec2 shown{};
    emscripten_get_element_css_size(PAGE_CANVAS, &shown.x, &shown.y);
    const IVec2 wanted = glm::max(IVec2(glm::round(shown * emscripten_get_device_pixel_ratio())), 1);
    IVec2 pixels{};
    emscripten_get_canvas_element_size(PAGE_CANVAS, &pixels.x, &pixels.y);
    if (pixels != wanted) emscripten_set_canvas_element_size(PAGE_CANVAS, wanted.x, wanted.y);
    return wanted;
}

} // namespace

struct NativeWindow::State {
    bool is_resizable = true;
    IVec2 pixels{1, 1};
    std::optional<VideoSubsystem> video{};
    SdlWindow window{nullptr, SDL_DestroyWindow};
    std::optional<HiddenCanvas> hidden_canvas{};
    std::optional<WebGlContext> context{};
};

bool NativeWindow::uses_gles() {
    return true;
}

bool NativeWindow::can_resize() {
    return false;
}

NativeWindow::NativeWindow(const WindowOptions& options)
    : state_(std::make_unique<State>(options.resizable)) {
    if (!options.headless) {
        state_->video.emplace(false, nullptr);
        state_->window =
            open_sdl_window(options.title, options.size, options.resizable ? SDL_WINDOW_RESIZABLE : 0);
        keyboard_ = std::make_unique<Keyboard>();
        set_size(options.size);
        set_fullscreen(options.fullscreen);
        state_->pixels = fit_pixels_to_display();
    }
    // Named, and not looked up, so that the program holds only these.
#define KEEL_GL_LINK(name) gl_.name = gl##name;
    KEEL_GL_FUNCTIONS(KEEL_GL_LINK)
#undef KEEL_GL_LINK
    replace_context();
}

NativeWindow::~NativeWindow() {
    if (sdl()) set_fullscreen(false);
}

SDL_Window* NativeWindow::sdl() const {
    return state_->window.get();
}

IVec2 NativeWindow::pixel_size() const {
    return state_->pixels;
}

/// The page has the say. A resizable window fills it, and any other is scaled to fit.
void NativeWindow::set_size(IVec2 size) const {
    if (state_->is_resizable) return;
    SDL_SetWindowSize(sdl(), size.x, size.y);
    keel_keep_aspect(static_cast<double>(size.x) / size.y);
}

void NativeWindow::set_fullscreen(bool fullscreen) {
    keel_want_fullscreen(fullscreen);
}

/// The browser always waits for the display.
void NativeWindow::set_vsync(bool /*vsync*/) const {}

NativeWindow::News NativeWindow::update() {
    state_->pixels = fit_pixels_to_display();
    const bool is_restored = state_->context->take_restoration();
    if (is_restored) state_->context->enable_extensions(gl_);
    return {.is_context_lost = state_->context->is_lost(),
            .is_context_restored = is_restored,
            .is_fullscreen = keel_is_fullscreen()};
}

void NativeWindow::make_current() const {
    state_->context->make_current();
}

/// The browser shows the canvas once the frame returns.
void NativeWindow::swap_buffers() const {}

void NativeWindow::replace_context() {
    // The page's canvas has one context for life.
    if (sdl() && state_->context) return;
    state_->context.reset();
    state_->context.emplace(sdl() ? PAGE_CANVAS : state_->hidden_canvas.emplace().selector());
    make_current();
    state_->context->enable_extensions(gl_);
}

} // namespace keel
