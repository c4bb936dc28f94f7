// What a particle style means, in any dimension.
#pragma once

#include "pool.hpp"

#include <keel/assets/assets.hpp>
#include <keel/particles/style.hpp>

#include <set>
#include <string>

namespace keel::particles {

/// A bad emitter is an error. But once a file has been hot-reloaded it may be a slip in that file, which must
/// not end the game, so from then on it is logged and passed over.
class EmitterCheck {
public:
    void note_reloads(const EventRange<AssetReloaded>& reloads);
    /// The error names the field and `owner`, which is null for a burst.
    bool admits(float rate, Interval lifetime, float drag, Entity owner);

private:
    bool has_reloaded_ = false;
    /// Since the last reload.
    std::set<std::string> logged_;
};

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
