#include <keel/core/error.hpp>
#include <keel/gfx/objects.hpp>

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <array>

namespace keel::gfx {
namespace {

using InfoLog = std::array<GLchar, 4096>;

void attach_shader(GLuint program, GLenum stage, std::string_view source) {
    const std::string text = fmt::format("#version 330 core\n#line 1\n{}", source);
    const GLchar* start = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    // It lives on for as long as the program that it is attached to.
    glDeleteShader(shader);

    GLint is_compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (is_compiled) return;
    InfoLog log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw Error(fmt::format("the {} shader does not compile:\n{}",
                            stage == GL_VERTEX_SHADER ? "vertex" : "fragment", log.data()));
}

} // namespace

Program::Program(Window& window, std::string_view vertex_source, std::string_view fragment_source)
    : object_(window, Object::Kind::Program) {
    attach_shader(object_.name(), GL_VERTEX_SHADER, vertex_source);
    attach_shader(object_.name(), GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(object_.name());

    GLint is_linked = GL_FALSE;
    glGetProgramiv(object_.name(), GL_LINK_STATUS, &is_linked);
    if (is_linked) return;
    InfoLog log{};
    glGetProgramInfoLog(object_.name(), log.size(), nullptr, log.data());
    throw Error(fmt::format("the shaders do not link:\n{}", log.data()));
}

void Program::use() const {
    glUseProgram(object_.name());
}

int Program::locate(const char* uniform) const {
    use();
    return glGetUniformLocation(object_.name(), uniform);
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(locate(uniform), value);
}

void Program::set(const char* uniform, float value) const {
    glUniform1f(locate(uniform), value);
}

void Program::set(const char* uniform, Vec2 value) const {
    glUniform2f(locate(uniform), value.x, value.y);
}

void Program::set(const char* uniform, Vec4 value) const {
    glUniform4f(locate(uniform), value.x, value.y, value.z, value.w);
}

void Program::set(const char* uniform, const Mat4& value) const {
    glUniformMatrix4fv(locate(uniform), 1, GL_FALSE, &value[0].x);
}

void Program::set_block(const char* block, int slot) const {
    const GLuint index = glGetUniformBlockIndex(object_.name(), block);
    if (index != GL_INVALID_INDEX) glUniformBlockBinding(object_.name(), index, static_cast<GLuint>(slot));
}

} // namespace keel::gfx
