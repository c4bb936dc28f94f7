#include "clouds.hpp"
#include "core/effects.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/particles/particles2d.hpp>
#include <keel/render2d/renderer2d.hpp>

namespace keel {
namespace {

auto aim_of(const ParticleEmitter2D& emitter, const Affine2D& pose) {
    return [&emitter, pose](Random& random) {
        const auto either_way = [&](float range) {
            return range == 0 ? 0 : (random.uniform() - 0.5F) * range;
        };
        const Vec2 offset{either_way(emitter.area.x), either_way(emitter.area.y)};
        const Vec2 heading = direction(emitter.direction + either_way(emitter.spread));
        return particles::Launch<Vec2>{pose.vector(offset), normalize_or_zero(pose.vector(heading))};
    };
}

void paint_cloud(Painter& painter, const ParticleEmitter2D& emitter, const particles::Pool<2>& pool,
                 Handle<Texture> dot) {
    const ParticleStyle2D& style = emitter.style;
    const Handle<Texture> texture = style.texture ? style.texture : dot;
    pool.each([&](const particles::Particle<2>& particle) {
        const auto [size, angle, color] = particles::look_of(particle, style);
        const Affine2D pose = Affine2D::of(Transform2D{particle.position, angle, {size, -size}});
        painter.draw(
            Quad2D{{pose.x, pose.y, pose.point({-0.5F, -0.5F})}, texture, {}, color},
            {.layer = emitter.layer, .sort_y = particle.position.y, .effect = {.blend = style.blend}});
    });
}

} // namespace

struct Particles2D::Clouds : particles::Clouds<ParticleEmitter2D> {};

Particles2D::Particles2D() : clouds_(std::make_unique<Clouds>()) {}

Particles2D::~Particles2D() = default;

std::size_t Particles2D::count() const {
    return clouds_->count();
}

void Particles2D::clear() {
    if (detail::is_new_effect("no 2D particles")) clouds_->clear();
}

Particles2D& setup_particles_2d(World& world) {
    if (Particles2D* known = world.get_resource<Particles2D>()) return *known;
    Renderer2D& renderer = setup_renderer_2d(world);
    Particles2D& resource = world.ensure_resource<Particles2D>();
    world.register_component<ParticleEmitter2D>();

    const auto update =
        [](const World& owner, Particles2D& own, Query<Entity, const ParticleEmitter2D> emitters,
           EventReader<ParticleBurst2D> bursts, EventReader<Teleported> teleports,
           EventReader<AssetReloaded> reloads, const Renderer2D& poses, const Pace& pace, float frame_dt) {
            Particles2D::Clouds& clouds = *own.clouds_;
            const float dt = pace.game_seconds(frame_dt);
            clouds.advance(dt);
            clouds.break_trails_under(owner, teleports);
            clouds.check.note_reloads(reloads);
            for (const auto [entity, emitter] : emitters) {
                const Affine2D pose = poses.drawn_pose(entity);
                clouds.stream(entity, emitter, pose.origin, dt, aim_of(emitter, pose));
            }
            for (const auto& [position, count, emitter, velocity] : bursts)
                clouds.burst(emitter, position, velocity, count, aim_of(emitter, {}));
        };
    world.system(places::PARTICLES_2D, update);
    world.on_restore([](World& restored) {
        if (!restored.is_repeating()) restored.resource<Particles2D>().clouds_->break_trails();
    });

    const Handle<Texture> dot = particles::add_soft_dot(setup_assets(world));
    renderer.add_source(Space::World, 100, [&clouds = *resource.clouds_, dot](Painter& painter) {
        const auto clip_of = [&](Entity owner) { return painter.clip_of(owner); };
        clouds.each_clipped(clip_of, [&](const ParticleEmitter2D& emitter, const particles::Pool<2>& pool,
                                         const std::optional<Rect>& clip) {
            painter.set_clip(clip);
            paint_cloud(painter, emitter, pool, dot);
        });
    });
    return resource;
}

} // namespace keel
