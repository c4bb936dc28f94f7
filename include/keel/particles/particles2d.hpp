// Particles are presentation. They move once a frame, with their own random numbers, so no game's hash or
// replay depends on them. They follow Pace: a pause freezes them.
#pragma once

#include <keel/ecs/world.hpp>
#include <keel/particles/style.hpp>

#include <memory>

namespace keel {

namespace places {
inline constexpr Place PARTICLES_2D{"2D particles", Phase::PreRender, 100};
} // namespace places

/// Emits from the entity's Transform2D. Particles stay in the world where they were born, and outlive it.
struct ParticleEmitter2D {
    /// Particles a second; zero pauses it.
    float rate = 50;
    ParticleStyle2D style{};
    /// Radians from the entity's +x.
    float direction = PI / 2;
    /// The whole angle of the fan.
    float spread = 2 * PI;
    /// The size of the rectangle, about the entity, in which they are born.
    Vec2 area{};
    Vec2 gravity{};
    int layer = 0;
    /// While this many are alive, no more are born.
    int max_particles = 100'000;

    bool operator==(const ParticleEmitter2D&) const = default;
};
KEEL_REFLECT(keel::ParticleEmitter2D, rate, style, direction, spread, area, gravity, layer, max_particles)
KEEL_PRESENTATION(ParticleEmitter2D)
KEEL_NEEDS(ParticleEmitter2D, keel::setup_particles_2d)

/// An event: `count` particles at once, with no entity needed. The emitter's rate is not used.
struct ParticleBurst2D {
    Vec2 position{};
    int count = 30;
    ParticleEmitter2D emitter{};
    /// Added to each particle's own, as for the debris of something that was moving.
    Vec2 velocity{};
};
KEEL_REFLECT(keel::ParticleBurst2D, position, count, emitter, velocity)
KEEL_NEEDS(ParticleBurst2D, keel::setup_particles_2d)

/// A resource that holds the live particles.
class Particles2D {
public:
    Particles2D();
    ~Particles2D();

    /// It depends on the frame rate, so the simulation must not act on it.
    std::size_t count() const;
    /// Removes them all, as for a new level. Emitters go on.
    void clear();

private:
    friend Particles2D& setup_particles_2d(World& world);

    struct Clouds;
    std::unique_ptr<Clouds> clouds_;
};
KEEL_NEEDS(Particles2D, keel::setup_particles_2d)

/// Takes an App, and sets up the 2D renderer too.
Particles2D& setup_particles_2d(World& world);

} // namespace keel
