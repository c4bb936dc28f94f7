#include "context.hpp"

#include <keel/core/error.hpp>
#include <keel/gfx/objects.hpp>

#include <fmt/core.h>

#include <array>

namespace keel::gfx {
namespace {

constexpr GLsizei INFO_LOG_SIZE = 4096;
using InfoLog = std::array<GLchar, INFO_LOG_SIZE>;

constexpr std::string_view DESKTOP_PREAMBLE = "#version 330 core\n";
constexpr std::string_view ES_PREAMBLE = R"(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp samplerCube;
precision highp sampler2DArray;
precision highp sampler2DShadow;
precision highp samplerCubeShadow;
precision highp sampler2DArrayShadow;
precision highp isampler2D;
precision highp isampler3D;
precision highp isamplerCube;
precision highp isampler2DArray;
precision highp usampler2D;
precision highp usampler3D;
precision highp usamplerCube;
precision highp usampler2DArray;
)";

void attach_shader(const Object& program, GLenum stage, std::string_view source) {
    if (program.name() == 0) return;
    const GlFunctions& gl = program.gl();
    const std::string text =
        fmt::format("{}#line 1\n{}", program.window().is_gles() ? ES_PREAMBLE : DESKTOP_PREAMBLE, source);
    const GLchar* start = text.c_str();
    const GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, 1, &start, nullptr);
    gl.CompileShader(shader);
    gl.AttachShader(program.name(), shader);

    GLint is_compiled = GL_FALSE;
    gl.GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    InfoLog log{};
    if (!is_compiled) gl.GetShaderInfoLog(shader, INFO_LOG_SIZE, nullptr, log.data());
    // It lives on for as long as the program that it is attached to, but Emscripten forgets its name at once.
    gl.DeleteShader(shader);
    if (is_compiled || !is_context_alive(program.window())) return;
    throw Error(fmt::format("the {} shader does not compile:\n{}",
                            stage == GL_VERTEX_SHADER ? "vertex" : "fragment", log.data()));
}

} // namespace

Program::Program(Window& window, std::string_view vertex_source, std::string_view fragment_source)
    : object_(window, Object::Kind::Program) {
    attach_shader(object_, GL_VERTEX_SHADER, vertex_source);
    attach_shader(object_, GL_FRAGMENT_SHADER, fragment_source);
    if (object_.name() == 0) return;
    const GlFunctions& gl = object_.gl();
    gl.LinkProgram(object_.name());

    GLint is_linked = GL_FALSE;
    gl.GetProgramiv(object_.name(), GL_LINK_STATUS, &is_linked);
    if (is_linked || !is_context_alive(window)) return;
    InfoLog log{};
    gl.GetProgramInfoLog(object_.name(), INFO_LOG_SIZE, nullptr, log.data());
    throw Error(fmt::format("the shaders do not link:\n{}", log.data()));
}

void Program::use() const {
    object_.gl().UseProgram(object_.name());
}

int Program::locate(const char* uniform) const {
    use();
    return object_.name() == 0 ? -1 : object_.gl().GetUniformLocation(object_.name(), uniform);
}

void Program::set(const char* uniform, int value) const {
    object_.gl().Uniform1i(locate(uniform), value);
}

void Program::set(const char* uniform, float value) const {
    object_.gl().Uniform1f(locate(uniform), value);
}

void Program::set(const char* uniform, Vec2 value) const {
    object_.gl().Uniform2f(locate(uniform), value.x, value.y);
}

void Program::set(const char* uniform, Vec4 value) const {
    object_.gl().Uniform4f(locate(uniform), value.x, value.y, value.z, value.w);
}

void Program::set(const char* uniform, const Mat4& value) const {
    object_.gl().UniformMatrix4fv(locate(uniform), 1, GL_FALSE, &value[0].x);
}

void Program::set_block(const char* block, int slot) const {
    if (object_.name() == 0) return;
    const GlFunctions& gl = object_.gl();
    const GLuint index = gl.GetUniformBlockIndex(object_.name(), block);
    if (index != GL_INVALID_INDEX) gl.UniformBlockBinding(object_.name(), index, static_cast<GLuint>(slot));
}

} // namespace keel::gfx
