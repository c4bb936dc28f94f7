#include "render3d/set.hpp"

#include <keel/particles/particles3d.hpp>
#include <keel/scene/scene.hpp>

namespace set {
namespace {

class ParticlesIn3D : public Set {
public:
    /// White squares of two pixels, which fly at 1 m/s for two seconds.
    ParticleEmitter3D squares() {
        return {.rate = 60,
                .style = {.texture = white,
                          .lifetime = {2, 2},
                          .speed = {1, 1},
                          .start_size = 0.125F,
                          .end_size = 0.125F,
                          .end_color = {}}};
    }

    void burst(const ParticleEmitter3D& emitter, int count = 1, Vec3 position = {}) {
        app.input().inject(ParticleBurst3D{position, count, emitter});
        draw(1.0 / 60);
    }

    void wait_a_second() {
        for (int frame = 0; frame < 10; ++frame) draw(0.1);
    }

    Particles3D& particles = setup_particles_3d(app);
    Handle<Texture> white = add(Texture{filled(1, 1, WHITE)});
};

TEST_F(ParticlesIn3D, TheyFlyAlongTheirEmittersTurnedDirectionInOneCall) {
    ParticleEmitter3D emitter = squares();
    emitter.spread = 0;
    const Entity parent = world.spawn(Transform3D{.rotation = glm::angleAxis(-PI / 2, FORWARD)});
    world.spawn(Parent{parent}, Transform3D{.position = {1, 0, 0}}, emitter);
    wait_a_second();
    EXPECT_EQ(particles.count(), 60U);
    expect_cover({-0.06F, -1.06F}, {1.05F, -0.94F});
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(ParticlesIn3D, ABurstFillsItsConeAndNoMore) {
    ParticleEmitter3D emitter = squares();
    emitter.spread = 2 * std::asin(0.6F);
    burst(emitter, 3000);
    wait_a_second();
    expect_cover({-0.66F, 0.74F}, {0.66F, 1.06F});
}

TEST_F(ParticlesIn3D, TheyAreBornThroughoutTheirAreaAndHiddenByWhatIsNearer) {
    ParticleEmitter3D emitter = squares();
    emitter.area = {3, 1, 1};
    burst(emitter, 5000);
    expect_cover({-1.56F, -0.56F}, {1.56F, 0.56F});
    wall({.color = {0, 0, 0}, .unlit = true}, 0.6F);
    EXPECT_EQ(count_of(draw(), BLACK), 64 * 64);
}

TEST_F(ParticlesIn3D, AddedOnesSumTheirLightTimesTheirBrightness) {
    ParticleEmitter3D emitter = squares();
    emitter.style.blend = Blend::Add;
    emitter.brightness = 0.2F;
    burst(emitter, 3);
    EXPECT_THAT(at({}), has_light(0.6F));
}

TEST_F(ParticlesIn3D, AnEmitterIsSavedAndLeavesTheHashAlone) {
    const Entity torch = world.spawn(Transform3D{}, ParticleEmitter3D{.brightness = 3});
    world.flush();
    const std::uint64_t hash = world.state_hash();
    wait_a_second();
    world.get<ParticleEmitter3D>(torch)->rate = 7;
    EXPECT_EQ(world.state_hash(), hash);
    save_scene(world, folder / "torch.json");
    const Entity copy = load_scene(world, folder / "torch.json").back();
    EXPECT_EQ(*world.get<ParticleEmitter3D>(copy), (ParticleEmitter3D{.rate = 7, .brightness = 3}));
}

} // namespace
} // namespace set
