#pragma once

#include "platform/gl_functions.hpp"

#include <keel/platform/window.hpp>

#include <cstddef>

namespace keel::gfx {

/// Zero if the context is lost.
GLint gl_limit(Window& window, GLenum name);

/// Asks the driver, and tells the window of a loss. A browser's event comes only after the frame, and until
/// then every check on an object fails, which is not to be reported as an error.
bool is_context_alive(Window& window);

/// OpenGL takes an offset into a buffer as a pointer.
inline const void* buffer_offset(std::size_t bytes) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<const void*>(bytes);
}

} // namespace keel::gfx
