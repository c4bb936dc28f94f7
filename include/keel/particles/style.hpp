#pragma once

#include <keel/assets/handle.hpp>
#include <keel/assets/texture.hpp>
#include <keel/core/color.hpp>
#include <keel/render2d/shader.hpp>

namespace keel {

/// How particles look and live. Each draws its own number from an interval, and its size and colour go from
/// start to end over its life.
template <int UNITS_A_METER>
struct BasicParticleStyle {
    /// None is a soft round dot.
    Handle<Texture> texture{};
    /// In seconds.
    Interval lifetime{0.5F, 1};
    Interval speed{UNITS_A_METER / 2.0F, UNITS_A_METER};
    float start_size = UNITS_A_METER * 12 / 100.0F;
    float end_size = UNITS_A_METER * 12 / 100.0F;
    Color start_color{};
    Color end_color{1, 1, 1, 0};
    Blend blend = Blend::Alpha;
    /// Speed falls by a factor of e in 1 / drag seconds.
    float drag = 0;
    /// Radians a second. Particles that spin also start at random angles.
    Interval spin{};
    /// The part of its life, from 0 to 1, over which a particle appears.
    float fade_in = 0;

    bool operator==(const BasicParticleStyle&) const = default;
};

/// With defaults that suit pixels.
using ParticleStyle2D = BasicParticleStyle<100>;
KEEL_REFLECT(keel::ParticleStyle2D, texture, lifetime, speed, start_size, end_size, start_color, end_color,
             blend, drag, spin, fade_in)

/// With defaults that suit metres.
using ParticleStyle3D = BasicParticleStyle<1>;
KEEL_REFLECT(keel::ParticleStyle3D, texture, lifetime, speed, start_size, end_size, start_color, end_color,
             blend, drag, spin, fade_in)

} // namespace keel
