#include "context.hpp"

#include <keel/gfx/objects.hpp>

#include <algorithm>

namespace keel::gfx {

GLint gl_limit(Window& window, GLenum name) {
    GLint limit = 0;
    window.gl().GetIntegerv(name, &limit);
    return limit;
}

bool is_context_alive(Window& window) {
    if (gl_limit(window, GL_MAX_TEXTURE_SIZE) == 0) window.note_context_lost();
    return !window.is_context_lost();
}

int max_texture_side(Window& window) {
    constexpr int PROMISED_BY_WEBGL = 2048;
    window.make_current();
    const int limit = gl_limit(window, GL_MAX_TEXTURE_SIZE);
    return limit > 0 ? limit : PROMISED_BY_WEBGL;
}

std::uint32_t take_error(Window& window) {
    window.make_current();
    return window.gl().GetError();
}

} // namespace keel::gfx
