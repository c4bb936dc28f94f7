// What emitters share, whatever their dimension.
#pragma once

#include <keel/assets/assets.hpp>
#include <keel/core/random.hpp>
#include <keel/particles/pool.hpp>
#include <keel/particles/style.hpp>

namespace keel::particles {

/// Throws, naming `owner` and the field.
void check_emitter(const ParticleStyle& style, float rate, Entity owner);

/// The texture of particles that have none.
Handle<Texture> add_soft_dot(Assets& assets);

/// Adds a particle that was born `seconds_ago`, so that a stream does not come in one clump a frame.
template <glm::length_t N>
void emit_particle(detail::ParticlePool<N>& pool, const ParticleStyle& style, Random& random,
                   glm::vec<N, float> position, glm::vec<N, float> heading, float seconds_ago) {
    const float lifetime = random.uniform(style.lifetime.low, style.lifetime.high);
    if (seconds_ago >= lifetime) return;
    const auto velocity = heading * random.uniform(style.speed.low, style.speed.high);
    const float turn = random.uniform(style.spin.low, style.spin.high) * lifetime;
    pool.add({position + velocity * seconds_ago, velocity, seconds_ago / lifetime, 1 / lifetime,
              turn != 0 ? random.uniform(0, 2 * PI) : 0, turn});
}

} // namespace keel::particles
