#include "gl_context.hpp"

#include "platform/gl_functions.hpp"

#include <keel/core/error.hpp>

#include <SDL.h>
#include <fmt/core.h>

#include <string_view>

namespace keel {
namespace {

template <class Function>
void load_gl_function(Function& function, const char* name) {
    function = reinterpret_cast<Function>(SDL_GL_GetProcAddress(name));
    if (!function) throw Error(fmt::format("the OpenGL driver has no {}", name));
}

} // namespace

bool GlContext::is_gles_wanted() {
    const char* setting = SDL_getenv("KEEL_GLES");
    return std::string_view(SDL_GetPlatform()) == "Emscripten" ||
           (setting && std::string_view(setting) == "1");
}

void GlContext::describe(bool is_gles) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_gles ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_gles ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    // Frames are drawn in a texture and only copied to the window, so it needs no depth.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

GlContext::GlContext(SDL_Window* window, bool is_gles)
    : window_(window), context_(nullptr, SDL_GL_DeleteContext), functions_(std::make_unique<GlFunctions>()) {
    describe(is_gles);
    context_.reset(SDL_GL_CreateContext(window));
    if (!context_) {
        throw Error(fmt::format("cannot start {}: {}", is_gles ? "OpenGL ES 3.0 (WebGL 2)" : "OpenGL 3.3",
                                SDL_GetError()));
    }
#define KEEL_GL_LOAD(name) load_gl_function(functions_->name, "gl" #name);
    KEEL_GL_FUNCTIONS(KEEL_GL_LOAD)
#undef KEEL_GL_LOAD
    functions_->has_anisotropy = SDL_GL_ExtensionSupported("GL_EXT_texture_filter_anisotropic") == SDL_TRUE;
}

GlContext::~GlContext() = default;

void GlContext::make_current() const {
    SDL_GL_MakeCurrent(window_, context_.get());
}

} // namespace keel
