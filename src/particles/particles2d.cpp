#include "particles/emission.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/particles/particles2d.hpp>
#include <keel/render2d/renderer2d.hpp>

#include <map>

namespace keel {
namespace {

/// The particles of one emitter, or of all the bursts that are alike.
struct Cloud2D {
    ParticleEmitter2D emitter;
    detail::ParticlePool<2> pool{};
    /// Where the emitter was at the last frame.
    std::optional<Vec2> origin{};
    /// The part of a particle that the rate has earned.
    float owed = 0;
    bool has_emitter = false;

    std::size_t room() const {
        const auto limit = static_cast<std::size_t>(std::max(emitter.max_particles, 0));
        return limit - std::min(pool.size(), limit);
    }

    void emit(Random& random, const Affine2D& pose, float seconds_ago) {
        const Vec2 place = Vec2{random.uniform(-0.5F, 0.5F), random.uniform(-0.5F, 0.5F)} * emitter.area;
        const Vec2 heading = direction(emitter.direction + random.uniform(-0.5F, 0.5F) * emitter.spread);
        particles::emit_particle(pool, emitter.style, random, pose.point(place),
                                 normalize_or_zero(pose.vector(heading)), seconds_ago);
    }

    /// Spreads the births over the time, and along the way, since the last frame.
    void stream(Random& random, Affine2D pose, float dt) {
        const Vec2 now = pose.origin;
        const Vec2 before = std::exchange(origin, now).value_or(now);
        // The tolerance keeps 60 a second at one in every frame of 1/60 s.
        const float due = std::floor(owed + emitter.rate * dt + 1e-4F);
        owed += emitter.rate * dt - due;
        for (auto left = static_cast<std::size_t>(std::min(due, static_cast<float>(room())));
             left > 0 && dt > 0; --left) {
            const float seconds_ago = (static_cast<float>(left - 1) + owed) / emitter.rate;
            pose.origin = mix(now, before, seconds_ago / dt);
            emit(random, pose, seconds_ago);
        }
    }

    void paint(Painter& painter, Handle<Texture> dot) const {
        const ParticleStyle& style = emitter.style;
        for (std::size_t i = 0; i < pool.size(); ++i) {
            const auto particle = pool[i];
            const float size = mix(style.start_size, style.end_size, particle.age);
            const Affine2D pose = Affine2D::of(
                Transform2D{particle.position, particle.angle + particle.turn * particle.age, {size, -size}});
            painter.draw(
                Quad2D{{pose.x, pose.y, pose.point({-0.5F, -0.5F})},
                       style.texture ? style.texture : dot,
                       {},
                       mix(style.start_color, style.end_color, particle.age)},
                {.layer = emitter.layer, .sort_y = particle.position.y, .effect = {.blend = style.blend}});
        }
    }
};

} // namespace

struct Particles2D::Clouds {
    std::map<Entity, Cloud2D> streams;
    std::vector<Cloud2D> bursts;
    Random random;

    template <class Visitor>
    void each(Visitor visit) {
        for (auto& [entity, cloud] : streams) visit(cloud);
        for (Cloud2D& cloud : bursts) visit(cloud);
    }

    void burst(const ParticleBurst2D& event) {
        particles::check_emitter(event.emitter.style, 0, NULL_ENTITY);
        const auto alike = std::ranges::find(bursts, event.emitter, &Cloud2D::emitter);
        Cloud2D& cloud = alike != bursts.end() ? *alike : bursts.emplace_back(Cloud2D{event.emitter});
        const std::size_t count = std::min(static_cast<std::size_t>(std::max(event.count, 0)), cloud.room());
        for (std::size_t i = 0; i < count; ++i) cloud.emit(random, {.origin = event.position}, 0);
    }

    void drop_spent() {
        const auto is_spent = [](const Cloud2D& cloud) {
            return !cloud.has_emitter && cloud.pool.size() == 0;
        };
        std::erase_if(streams, [&](const auto& entry) { return is_spent(entry.second); });
        std::erase_if(bursts, is_spent);
    }
};

Particles2D::Particles2D() : clouds_(std::make_unique<Clouds>()) {}

Particles2D::~Particles2D() = default;

std::size_t Particles2D::count() const {
    std::size_t total = 0;
    clouds_->each([&](const Cloud2D& cloud) { total += cloud.pool.size(); });
    return total;
}

void Particles2D::clear() {
    clouds_->streams.clear();
    clouds_->bursts.clear();
}

Particles2D& setup_particles_2d(World& world) {
    if (Particles2D* known = world.get_resource<Particles2D>()) return *known;
    Renderer2D& renderer = setup_renderer_2d(world);
    Particles2D& resource = world.ensure_resource<Particles2D>();

    const auto update = [](Particles2D& own, Query<Entity, const ParticleEmitter2D> emitters,
                           EventReader<ParticleBurst2D> bursts, EventReader<Teleported> teleports,
                           const Renderer2D& poses, const Pace& pace, float frame_dt) {
        Particles2D::Clouds& clouds = *own.clouds_;
        const float dt = pace.game_seconds(frame_dt);
        clouds.each([dt](Cloud2D& cloud) {
            cloud.pool.update(dt, cloud.emitter.gravity, cloud.emitter.style.drag);
            cloud.has_emitter = false;
        });
        for (const auto [entity] : teleports) {
            if (clouds.streams.contains(entity)) clouds.streams[entity].origin.reset();
        }
        for (const auto [entity, emitter] : emitters) {
            particles::check_emitter(emitter.style, emitter.rate, entity);
            Cloud2D& cloud = clouds.streams[entity];
            cloud.emitter = emitter;
            cloud.has_emitter = true;
            cloud.stream(clouds.random, poses.drawn_pose(entity), dt);
        }
        for (const ParticleBurst2D& burst : bursts) clouds.burst(burst);
        clouds.drop_spent();
    };
    world.system(places::PARTICLES_2D, update);
    renderer.add_source(Space::World, 100,
                        [&resource, dot = particles::add_soft_dot(setup_assets(world))](Painter& painter) {
                            resource.clouds_->each([&](const Cloud2D& cloud) { cloud.paint(painter, dot); });
                        });
    return resource;
}

} // namespace keel
