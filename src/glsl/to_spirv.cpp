#include "to_spirv.hpp"

#include "free_names.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace keel::glsl {
namespace {

constexpr int GLSL_VERSION = 330;
constexpr std::uint32_t SPIRV_1_0 = 0x10000;

/// Desktop drivers take parts of this extension unasked, such as a macro that goes on after a backslash.
/// SPIRV-Cross needs a uniform block to have a known layout.
constexpr std::string_view HEADING = R"(#version 330 core
#extension GL_ARB_shading_language_420pack : enable
layout(std140) uniform;
#line 1
)";

/// What both OpenGL 3.3 and WebGL 2 promise, and no bounds on loops or indices.
TBuiltInResource fragment_limits() {
    TBuiltInResource limits{};
    limits.maxVertexAttribs = 16;
    limits.maxTextureImageUnits = limits.maxVertexTextureImageUnits = 16;
    limits.maxCombinedTextureImageUnits = 32;
    limits.maxFragmentUniformComponents = 896;
    limits.maxDrawBuffers = 4;
    limits.minProgramTexelOffset = -8;
    limits.maxProgramTexelOffset = 7;
    limits.limits = {true, true, true, true, true, true, true, true, true};
    return limits;
}

[[noreturn]] void refuse(const std::string& messages) {
    throw Error(fmt::format("the fragment shader does not compile:\n{}", with_own_names(messages)));
}

} // namespace

std::vector<std::uint32_t> to_spirv(std::string_view source, bool keeps_lines) {
    // Never undone, since glslang then keeps its table of built-in functions, which is slow to make.
    static const bool is_started = glslang::InitializeProcess();
    if (!is_started) refuse("glslang does not start");

    const std::string text = fmt::format("{}{}\n", HEADING, with_free_names(source));
    const char* start = text.c_str();
    glslang::TShader shader(EShLangFragment);
    shader.setStrings(&start, 1);
    // Not by the rules for SPIR-V, which want a location on each uniform and varying.
    const auto rules = static_cast<EShMessages>(EShMsgRelaxedErrors | EShMsgSuppressWarnings);
    const TBuiltInResource limits = fragment_limits();
    if (!shader.parse(&limits, GLSL_VERSION, false, rules)) refuse(shader.getInfoLog());
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules)) refuse(program.getInfoLog());

    std::vector<std::uint32_t> words;
    spv::SpvBuildLogger logger;
    glslang::SpvOptions options;
    options.generateDebugInfo = keeps_lines;
    glslang::GlslangToSpv(*program.getIntermediate(EShLangFragment), words, &logger, &options);
    if (const std::string missing = logger.getAllMessages(); !missing.empty()) refuse(missing);
    // Without those rules, the header has no version.
    words.at(1) = SPIRV_1_0;
    return words;
}

} // namespace keel::glsl
