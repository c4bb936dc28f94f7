#pragma once

#include <string>
#include <string_view>

namespace keel::glsl {

struct EsOptions {
    /// Makes a driver's messages about the result give the source's lines. Loops then come out in a form that
    /// drivers cannot unroll, so this is for explaining a failure.
    bool keeps_lines = false;
};

/// Turns a fragment shader in GLSL 3.30 into one in GLSL ES 3.00 that draws the same. Neither has a
/// `#version` line. Inputs, outputs and uniforms keep their names, but a uniform with an initialiser, which
/// ES lacks, becomes a plain variable. Throws an Error with the compiler's messages and the source's line
/// numbers.
std::string to_es(std::string_view source, const EsOptions& options = {});

} // namespace keel::glsl
