#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace keel::glsl {

/// Compiles a fragment shader in GLSL 3.30, with no `#version` line. Throws an Error with the compiler's
/// messages.
std::vector<std::uint32_t> to_spirv(std::string_view source, bool keeps_lines);

} // namespace keel::glsl
