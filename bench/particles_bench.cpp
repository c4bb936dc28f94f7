// Keel's side is a tick and the render phases of an App whose window has no area: all but drawing. The peer
// is the least that the work needs: one vector loop over arrays of floats.
#include "harness.hpp"

#include <keel/app/app.hpp>
#include <keel/core/random.hpp>
#include <keel/particles/particles2d.hpp>

namespace {

constexpr int PARTICLES = 100'000;
constexpr int FRAMES_A_ROUND = 60;
constexpr keel::Vec2 PARTICLE_GRAVITY{0, -98};
constexpr float PARTICLE_DRAG = 0.01F;

class PlainParticles {
public:
    explicit PlainParticles(keel::Interval lifetime) : lifetime_(lifetime) {
        for (std::size_t i = 0; i < PARTICLES; ++i) launch(i);
    }

    void move() {
        const float kept = std::exp(-PARTICLE_DRAG * keel::FIXED_DT);
        for (std::size_t i = 0; i < PARTICLES; ++i) {
            vx_[i] = vx_[i] * kept + PARTICLE_GRAVITY.x * keel::FIXED_DT;
            vy_[i] = vy_[i] * kept + PARTICLE_GRAVITY.y * keel::FIXED_DT;
            x_[i] += vx_[i] * keel::FIXED_DT;
            y_[i] += vy_[i] * keel::FIXED_DT;
            life_[i] -= keel::FIXED_DT;
        }
    }

    /// In place, so nothing is ever moved or removed.
    void relaunch_the_dead() {
        for (std::size_t i = 0; i < PARTICLES; ++i) {
            if (life_[i] <= 0) launch(i);
        }
    }

private:
    void launch(std::size_t i) {
        const keel::Vec2 velocity =
            keel::direction(random_.uniform(0, 2 * keel::PI)) * random_.uniform(50, 100);
        x_[i] = y_[i] = 0;
        vx_[i] = velocity.x;
        vy_[i] = velocity.y;
        life_[i] = random_.uniform(lifetime_.low, lifetime_.high);
    }

    alignas(64) std::array<float, PARTICLES> x_{}, y_{}, vx_{}, vy_{}, life_{};
    keel::Interval lifetime_;
    keel::Random random_;
};

void time_particles(std::string work, keel::Interval lifetime, bool is_stream) {
    keel::App app({.headless = true});
    const keel::Particles2D& particles = keel::setup_particles_2d(app);
    app.window().set_size({0, 0});
    const keel::ParticleEmitter2D emitter{.rate = PARTICLES / ((lifetime.low + lifetime.high) / 2),
                                          .style = {.lifetime = lifetime, .drag = PARTICLE_DRAG},
                                          .gravity = PARTICLE_GRAVITY,
                                          .max_particles = 2 * PARTICLES};
    if (is_stream)
        app.world().spawn(emitter);
    else
        app.input().inject(keel::ParticleBurst2D{.count = PARTICLES, .emitter = emitter});

    keel::FixedStepDriver driver;
    const auto plain = std::make_unique<PlainParticles>(lifetime);
    const auto ours = [&] {
        for (int frame = 0; frame < FRAMES_A_ROUND; ++frame) driver.step(app, 1.0 / 60);
    };
    const auto theirs = [&] {
        for (int frame = 0; frame < FRAMES_A_ROUND; ++frame) {
            plain->move();
            if (is_stream) plain->relaunch_the_dead();
        }
    };
    // Until births and deaths balance.
    for (int round = 0; round < 2; ++round) {
        ours();
        theirs();
    }
    bench::compare({std::move(work), FRAMES_A_ROUND, {"Keel", ours}, {{"plain arrays", theirs}}, 2, 31});
    if (std::abs(static_cast<int>(particles.count()) - PARTICLES) > PARTICLES / 100)
        throw keel::Error("Keel moved " + std::to_string(particles.count()) +
                          " particles, not the peer's number");
}

void run_particles_suite() {
    time_particles("Update 100,000 particles", {1000, 1000}, false);
    time_particles("Update 100,000 particles that live 1 to 2 s", {1, 2}, true);
}

const bench::Suite PARTICLES_SUITE("particles", run_particles_suite);

} // namespace
