// What a particle style means, in any dimension.
#pragma once

#include "particles/pool.hpp"

#include <keel/assets/assets.hpp>
#include <keel/particles/style.hpp>

namespace keel::particles {

/// Throws, naming the field and `owner`, which is null for a burst.
void check_emitter(float rate, Interval lifetime, float drag, Entity owner);

/// The texture of particles that have none.
Handle<Texture> add_soft_dot(Assets& assets);

struct Look {
    float size = 0;
    float angle = 0;
    Color color{};
};

template <glm::length_t N, class Style>
Look look_of(const Particle<N>& particle, const Style& style) {
    Color color = mix(style.start_color, style.end_color, particle.age);
    if (particle.age < style.fade_in) color.a *= particle.age / style.fade_in;
    return {mix(style.start_size, style.end_size, particle.age),
            particle.angle + particle.turn * particle.age, color};
}

} // namespace keel::particles
