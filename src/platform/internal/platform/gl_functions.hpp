// The OpenGL that Keel uses. All of it is in both OpenGL 3.3 core and WebGL 2, so add nothing that is not.
#pragma once

// Otherwise SDL includes <windows.h>, whose macros would rename things of ours, such as DrawState.
#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall
#endif

// The prototypes only give the pointers their types. No program links an OpenGL library.
#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

// clang-format off
#define KEEL_GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindFramebuffer) X(BindRenderbuffer) \
    X(BindTexture) X(BindVertexArray) X(BlendFunc) X(BlitFramebuffer) X(BufferData) X(BufferSubData) \
    X(CheckFramebufferStatus) X(Clear) X(ClearColor) X(ColorMask) X(CompileShader) X(CreateProgram) \
    X(CreateShader) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) X(DeleteRenderbuffers) \
    X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(Disable) \
    X(DrawBuffers) X(DrawElements) X(DrawElementsInstanced) X(Enable) X(EnableVertexAttribArray) X(Finish) \
    X(Flush) X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(FrontFace) X(GenBuffers) X(GenFramebuffers) \
    X(GenRenderbuffers) X(GenTextures) X(GenVertexArrays) X(GenerateMipmap) X(GetError) X(GetIntegerv) \
    X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) \
    X(GetUniformBlockIndex) X(GetUniformLocation) X(LinkProgram) X(PolygonOffset) X(ReadBuffer) X(ReadPixels) \
    X(RenderbufferStorageMultisample) X(Scissor) X(ShaderSource) X(TexImage2D) X(TexParameterf) \
    X(TexParameteri) X(TexSubImage2D) X(Uniform1f) X(Uniform1i) X(Uniform2f) X(Uniform4f) \
    X(UniformBlockBinding) X(UniformMatrix4fv) X(UseProgram) X(VertexAttrib4fv) X(VertexAttribPointer) \
    X(Viewport)
// clang-format on

namespace keel {

/// Those of one context, without their `gl` prefix. On Windows, another context may have other addresses.
struct GlFunctions {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define KEEL_GL_DECLARE(name) decltype(&gl##name) name = nullptr;
    KEEL_GL_FUNCTIONS(KEEL_GL_DECLARE)
#undef KEEL_GL_DECLARE

    bool has_anisotropy = false;
};

} // namespace keel
