#pragma once

#include <keel/assets/handle.hpp>
#include <keel/core/math.hpp>
#include <keel/render2d/sprite.hpp>

#include <string>

namespace keel {

class Assets;

/// An asset, from a .frag or .glsl file: GLSL 3.30 that defines `vec4 effect(vec2 uv)`. It returns the
/// colour, with straight alpha, at `uv`, which runs from (0, 0) at the picture's top-left to (1, 1). It may
/// use:
///
///     vec4 color_at(vec2 uv);   // the picture without the effect
///     vec2 picture_size();      // in its own pixels
///     uniform float time;       // real seconds since the first frame: see Renderer2D::shader_time
///     uniform vec4 parameters;
///
/// One that does not compile is reported once, and the last version that did stays in use.
struct Shader {
    std::string source{};

    static void keel_on_register(Assets& assets);
};

enum class Blend {
    Alpha,
    /// Adds light: for fire, sparks and glows.
    Add,
};
KEEL_REFLECT_ENUM(keel::Blend, Alpha, Add)

/// Changes how the entity's Sprite is drawn.
struct SpriteEffect {
    Handle<Shader> shader{};
    Vec4 parameters{};
    Blend blend = Blend::Alpha;
};
KEEL_REFLECT(keel::SpriteEffect, shader, parameters, blend)
KEEL_PRESENTATION(SpriteEffect)
KEEL_NEEDS(SpriteEffect, keel::setup_renderer_2d, Sprite)

/// A resource: a shader for the whole picture, text and widgets included.
struct ScreenEffect {
    Handle<Shader> shader{};
    Vec4 parameters{};
};
KEEL_REFLECT(keel::ScreenEffect, shader, parameters)
KEEL_PRESENTATION(ScreenEffect)

} // namespace keel
