#include "clouds.hpp"
#include "core/effects.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/particles/particles3d.hpp>
#include <keel/render3d/renderer3d.hpp>

#include <glm/mat3x3.hpp>

namespace keel {
namespace {

auto aim_of(const ParticleEmitter3D& emitter, const glm::mat3& axes) {
    const Quat cone = look_at({}, -(axes * emitter.direction)).rotation;
    const float rim = std::cos(clamp(emitter.spread / 2, 0.0F, PI));
    return [area = emitter.area, axes, cone, rim](Random& random) {
        const Vec3 offset = Vec3{random.uniform(), random.uniform(), random.uniform()} - 0.5F;
        // An even height on a sphere's axis covers its surface evenly.
        const float ahead = random.uniform(rim, 1);
        const Vec2 aside = random.direction() * std::sqrt(std::max(1 - ahead * ahead, 0.0F));
        return particles::Launch<Vec3>{axes * (offset * area), cone * Vec3(aside, ahead)};
    };
}

} // namespace

struct Particles3D::Clouds : particles::Clouds<ParticleEmitter3D> {
    void draw(Renderer3D& renderer) {
        each([&](const ParticleEmitter3D& emitter, const particles::Pool<3>& pool) {
            const ParticleStyle3D& style = emitter.style;
            specks.clear();
            pool.each([&](const particles::Particle<3>& particle) {
                const auto [size, angle, color] = particles::look_of(particle, style);
                specks.push_back({particle.position, size, color, angle});
            });
            renderer.draw_specks(specks, {style.texture ? style.texture : dot,
                                          style.blend == Blend::Add ? AlphaMode::Add : AlphaMode::Blend,
                                          emitter.brightness});
        });
    }

    Handle<Texture> dot;
    std::vector<Speck> specks;
};

Particles3D::Particles3D() : clouds_(std::make_unique<Clouds>()) {}

Particles3D::~Particles3D() = default;

std::size_t Particles3D::count() const {
    return clouds_->count();
}

void Particles3D::clear() {
    if (detail::is_new_effect("no 3D particles")) clouds_->clear();
}

Particles3D& setup_particles_3d(World& world) {
    if (Particles3D* known = world.get_resource<Particles3D>()) return *known;
    setup_renderer_3d(world);
    Particles3D& resource = world.ensure_resource<Particles3D>();
    world.register_component<ParticleEmitter3D>();
    resource.clouds_->dot = particles::add_soft_dot(setup_assets(world));

    const auto update =
        [](const World& owner, Particles3D& own, Query<Entity, const ParticleEmitter3D> emitters,
           EventReader<ParticleBurst3D> bursts, EventReader<Teleported> teleports,
           EventReader<AssetReloaded> reloads, Renderer3D& renderer, const Pace& pace, float frame_dt) {
            Particles3D::Clouds& clouds = *own.clouds_;
            const float dt = pace.game_seconds(frame_dt);
            clouds.advance(dt);
            clouds.break_trails_under(owner, teleports);
            clouds.check.note_reloads(reloads);
            for (const auto [entity, emitter] : emitters) {
                const Mat4 pose = renderer.drawn_pose(entity);
                clouds.stream(entity, emitter, pose[3], dt, aim_of(emitter, pose));
            }
            for (const auto& [position, count, emitter, velocity] : bursts)
                clouds.burst(emitter, position, velocity, count, aim_of(emitter, glm::mat3(1)));
            clouds.draw(renderer);
        };
    world.system(places::PARTICLES_3D, update);
    world.on_restore([](World& restored) {
        if (!restored.is_repeating()) restored.resource<Particles3D>().clouds_->break_trails();
    });
    return resource;
}

} // namespace keel
