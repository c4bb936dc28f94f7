#pragma once

#include <memory>

struct SDL_Window;

namespace keel {

struct GlFunctions;

/// An OpenGL context with its functions: OpenGL 3.3 core, or OpenGL ES 3.0, which in a browser is WebGL 2.
class GlContext {
public:
    /// True on the web, and wherever the environment has KEEL_GLES=1.
    static bool is_gles_wanted();
    /// Call it before the window is made, too: SDL picks a library and a pixel format then.
    static void describe(bool is_gles);

    /// Makes it current. Throws if the driver has no such context.
    GlContext(SDL_Window* window, bool is_gles);
    ~GlContext();

    void make_current() const;
    const GlFunctions& functions() const { return *functions_; }

private:
    SDL_Window* window_;
    std::unique_ptr<void, void (*)(void*)> context_;
    std::unique_ptr<GlFunctions> functions_;
};

} // namespace keel
