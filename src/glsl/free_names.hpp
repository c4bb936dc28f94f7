#pragma once

#include <string>
#include <string_view>

namespace keel::glsl {

/// Replaces the words that a shader in GLSL 3.30 may use, but that glslang or WebGL would refuse. It works on
/// the text, so that a shader's own macros follow, and keeps every line in its place.
std::string with_free_names(std::string_view source);
/// For a compiler's messages about such a text.
std::string with_own_names(std::string messages);

} // namespace keel::glsl
