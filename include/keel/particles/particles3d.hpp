// The particles of keel/particles/particles2d.hpp, in metres, on squares that face the camera.
#pragma once

#include <keel/ecs/world.hpp>
#include <keel/particles/style.hpp>

#include <memory>

namespace keel {

namespace places {
inline constexpr Place PARTICLES_3D{"3D particles", Phase::PreRender, 110};
} // namespace places

/// Emits from the entity's Transform3D. Particles stay in the world where they were born, and outlive it.
struct ParticleEmitter3D {
    /// Particles a second; zero pauses it.
    float rate = 50;
    ParticleStyle3D style{};
    /// In the entity's own space.
    Vec3 direction{0, 1, 0};
    /// The whole angle of the cone.
    float spread = 2 * PI;
    /// The size of the box, about the entity, in which they are born.
    Vec3 area{};
    Vec3 gravity{};
    /// Multiplies their light, which blooms if that is bright enough.
    float brightness = 1;
    /// While this many are alive, no more are born.
    int max_particles = 100'000;

    bool operator==(const ParticleEmitter3D&) const = default;
};
KEEL_REFLECT(keel::ParticleEmitter3D, rate, style, direction, spread, area, gravity, brightness,
             max_particles)
KEEL_PRESENTATION(ParticleEmitter3D)
KEEL_NEEDS(ParticleEmitter3D, keel::setup_particles_3d)

/// An event: `count` particles at once, with no entity needed. The emitter's rate is not used.
struct ParticleBurst3D {
    Vec3 position{};
    int count = 30;
    ParticleEmitter3D emitter{};
    /// Added to each particle's own, as for the debris of something that was moving.
    Vec3 velocity{};
};
KEEL_REFLECT(keel::ParticleBurst3D, position, count, emitter, velocity)
KEEL_NEEDS(ParticleBurst3D, keel::setup_particles_3d)

/// A resource that holds the live particles.
class Particles3D {
public:
    Particles3D();
    ~Particles3D();

    /// It depends on the frame rate, so the simulation must not act on it.
    std::size_t count() const;
    /// Removes them all, as for a new level. Emitters go on.
    void clear();

private:
    friend Particles3D& setup_particles_3d(World& world);

    struct Clouds;
    std::unique_ptr<Clouds> clouds_;
};
KEEL_NEEDS(Particles3D, keel::setup_particles_3d)

/// Takes an App, and sets up the 3D renderer too.
Particles3D& setup_particles_3d(World& world);

} // namespace keel
