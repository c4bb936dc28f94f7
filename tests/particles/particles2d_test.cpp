#include "render2d/stage.hpp"
#include "support/files.hpp"

#include <keel/core/random.hpp>
#include <keel/particles/particles2d.hpp>
#include <keel/scene/scene.hpp>

#include <chrono>
#include <thread>

namespace stage {
namespace {

using keel::ParticleBurst2D;
using keel::ParticleEmitter2D;
using keel::Rect;
using testing::ElementsAre;

class Particles : public Stage {
public:
    /// White squares that stand still for a second.
    ParticleEmitter2D squares(float size = 2) {
        return {.rate = 60,
                .style = {.texture = white,
                          .lifetime = {1, 1},
                          .speed = {},
                          .start_size = size,
                          .end_size = size,
                          .end_color = {}}};
    }

    void burst(const ParticleEmitter2D& emitter, int count = 1, Vec2 position = {32, 32}) {
        app.input().inject(ParticleBurst2D{position, count, emitter});
        app.frame(1.0 / 60);
    }

    Image after(double seconds, int rate = 60) {
        for (long frame = 0; frame < std::lround(seconds * rate); ++frame) app.frame(1.0 / rate);
        return draw();
    }

    /// Around all that is not black, in world units.
    static Rect extent(const Image& image) {
        Vec2 low{64};
        Vec2 high{0};
        for (int i = 0; i < 64 * 64; ++i) {
            if (image.at(i % 64, i / 64) == BLACK) continue;
            const Vec2 corner = keel::IVec2{i % 64, 63 - i / 64};
            low = glm::min(low, corner);
            high = glm::max(high, corner + 1.0F);
        }
        return {low, high - low};
    }

    keel::Particles2D& particles = keel::setup_particles_2d(app);
    keel::Handle<keel::Texture> white = texture(filled(1, 1, WHITE));
};

TEST_F(Particles, AnEmittersClipCutsThemEvenOnceItIsGoneButNotABurst) {
    const Rect clip{{30, 20}, {5, 11}};
    const Entity emitter = world.spawn(Transform2D{{32, 32}}, squares(40), keel::Clip2D{clip});
    EXPECT_EQ(extent(after(0.1)), clip);
    world.despawn(emitter);
    EXPECT_EQ(extent(after(0.1)), clip);
    burst(squares(40));
    EXPECT_EQ(extent(draw()), Rect::centered({32, 32}, {40, 40}));
}

TEST_F(Particles, TheRateHoldsAtAnyFrameRateAndTheLimitCapsIt) {
    ParticleEmitter2D emitter = squares();
    emitter.rate = 100;
    emitter.style.lifetime = {0.755F, 0.755F};
    const Entity entity = world.spawn(Transform2D{}, emitter);
    for (const int rate : {10, 60, 144}) {
        particles.clear();
        after(0.5, rate);
        EXPECT_EQ(particles.count(), 50U) << rate;
        after(1, rate);
        EXPECT_EQ(particles.count(), 76U) << rate;
    }
    particles.clear();
    world.get<ParticleEmitter2D>(entity)->max_particles = 7;
    after(0.5);
    EXPECT_EQ(particles.count(), 7U);
}

TEST_F(Particles, TheyFlyAlongTheirEmittersTurnedDirectionAndOutliveIt) {
    ParticleEmitter2D emitter = squares();
    emitter.style.speed = {60, 60};
    emitter.direction = 0;
    emitter.spread = 0;
    const Entity parent = world.spawn(Transform2D{.position = {20, 0}, .rotation = keel::PI / 2});
    world.spawn(keel::Parent{parent}, Transform2D{.position = {10, 0}}, emitter);
    EXPECT_EQ(extent(after(0.25)), (Rect{{19, 9}, {2, 16}}));
    world.despawn(parent);
    EXPECT_EQ(extent(after(0.5)), (Rect{{19, 39}, {2, 16}}));
    EXPECT_EQ(count_of(after(0.6), BLACK), 64 * 64);
    EXPECT_EQ(particles.count(), 0U);
}

TEST_F(Particles, GravityPullsAndDragSlows) {
    ParticleEmitter2D falling = squares();
    falling.gravity = {0, -160};
    burst(falling);
    EXPECT_NEAR(extent(after(0.5)).position.y + 1, 32 - 20, 1);

    particles.clear();
    ParticleEmitter2D ring = squares();
    ring.style.speed = {100, 100};
    ring.style.drag = 5;
    burst(ring, 500);
    const Image image = after(0.9);
    EXPECT_NEAR(extent(image).size.x / 2 - 1, 100.0 / 5, 1.5);
    EXPECT_EQ(image.at(32, 32), BLACK);
}

TEST_F(Particles, TheyAreBornAllOverTheirArea) {
    ParticleEmitter2D emitter = squares();
    emitter.area = {40, 10};
    burst(emitter, 5000);
    EXPECT_EQ(extent(draw()), (Rect{{11, 26}, {42, 12}}));
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(Particles, SizeAndColourChangeOverALifeThatFadesIn) {
    ParticleEmitter2D emitter = squares(10);
    emitter.style.end_size = 50;
    emitter.style.start_color = {1, 0, 0};
    emitter.style.end_color = {0, 0, 1};
    emitter.style.fade_in = 0.5F;
    burst(emitter);
    EXPECT_THAT(after(0.25).at(32, 32), is_about(Pixel{96, 0, 32, 255}));
    const Image image = after(0.25);
    EXPECT_THAT(image.at(32, 32), is_about(Pixel{128, 0, 128, 255}));
    EXPECT_EQ(extent(image), (Rect{{17, 17}, {30, 30}}));
}

TEST_F(Particles, ATextureIsUprightUntilItSpinsAndNoneIsASoftDot) {
    ParticleEmitter2D emitter = squares(64);
    emitter.style.texture = four_colours();
    burst(emitter);
    EXPECT_THAT(quadrants(draw()), ElementsAre(RED, GREEN, BLUE, WHITE));

    particles.clear();
    emitter.style.spin = {keel::PI, keel::PI};
    burst(emitter);
    const auto [top_left, top_right, bottom_left, bottom_right] = quadrants(draw());
    EXPECT_THAT(quadrants(after(0.5)), ElementsAre(top_right, bottom_right, top_left, bottom_left));

    particles.clear();
    emitter.style.texture = {};
    burst(emitter);
    const Image dot = draw();
    EXPECT_EQ(dot.at(32, 32), WHITE);
    EXPECT_NEAR(dot.at(50, 32).r, 128, 20);
    EXPECT_EQ(dot.at(2, 2), BLACK);
}

TEST_F(Particles, AdditiveOnesAddLightAndAllCoverTheSpritesOfTheirLayer) {
    spawn({.color = {0, 0, 1}});
    spawn({.color = {0, 1, 0}, .size = {4, 4}, .layer = 1});
    ParticleEmitter2D emitter = squares(64);
    emitter.style.start_color = emitter.style.end_color = {1, 0, 0, 0.2F};
    emitter.style.blend = keel::Blend::Add;
    burst(emitter, 3);
    EXPECT_THAT(draw().at(9, 9), is_about(Pixel{153, 0, 255, 255}));
    EXPECT_EQ(draw().at(32, 32), GREEN);
}

TEST_F(Particles, TheYoungestStaysInFrontWhileOthersDie) {
    ParticleEmitter2D emitter = squares(64);
    emitter.style.lifetime = {0.05F, 0.5F};
    emitter.style.end_color = {0, 0, 0};
    world.spawn(Transform2D{.position = {32, 32}}, emitter);
    for (int frame = 0; frame < 90; ++frame) {
        ASSERT_EQ(draw(1.0 / 60).at(32, 32), WHITE) << frame;
        ASSERT_EQ(renderer.stats().drawn, particles.count());
    }
}

TEST_F(Particles, AFastEmitterLeavesAnUnbrokenTrailButATeleportOrARestoreDoesNot) {
    keel::setup_renderer_2d(app, {.interpolate = false});
    ParticleEmitter2D emitter = squares();
    emitter.rate = 6000;
    const Entity rocket = world.spawn(Transform2D{.position = {10, 10}});
    world.spawn(keel::Parent{rocket}, emitter);
    draw(1.0 / 60);
    const keel::Snapshot start = world.snapshot();
    world.get<Transform2D>(rocket)->position = {50, 10};
    const int trail = 42 * 2;
    EXPECT_EQ(count_of(draw(1.0 / 60), WHITE), trail);

    world.get<Transform2D>(rocket)->position = {50, 50};
    app.input().inject(keel::Teleported{rocket});
    EXPECT_EQ(count_of(draw(1.0 / 60), WHITE), trail + 4);
    world.restore(start);
    EXPECT_EQ(count_of(draw(1.0 / 60), WHITE), trail + 4);
}

TEST_F(Particles, APauseFreezesThemAndTheTimeScaleSlowsThem) {
    world.spawn(Transform2D{.position = {32, 32}},
                ParticleEmitter2D{.rate = 60, .style = {.lifetime = {9, 9}}});
    const Image before = after(0.25);
    app.pace().paused = true;
    EXPECT_TRUE(after(0.25) == before);
    app.pace() = {.time_scale = 0.5};
    after(0.5);
    EXPECT_EQ(particles.count(), 30U);
}

TEST_F(Particles, TheyNeverTouchTheHashOrTheSimulationsRandomNumbers) {
    const Entity entity = world.spawn(Transform2D{.position = {32, 32}});
    draw();
    const std::uint64_t hash = world.state_hash();
    world.add_component(entity, ParticleEmitter2D{.rate = 500});
    app.system(keel::Phase::Render, [](keel::EventWriter<ParticleBurst2D> bursts) { bursts.emit({}); });
    after(0.25, 144);
    EXPECT_GT(particles.count(), 1000U);
    EXPECT_EQ(world.state_hash(), hash);
    EXPECT_EQ(world.resource<keel::Random>().state, 0U);
}

TEST_F(Particles, AnEmitterLoadsFromJsonAndSurvivesAScene) {
    const ScratchFolder folder;
    keel::setup_assets(app, {.folder = folder.path()});
    keel::save_png(filled(1, 1, GREEN), folder / "leaf.png");
    write_file(
        folder / "leaves.json",
        R"({"rate": 600, "style": {"texture": "leaf.png", "speed": {"low": 0, "high": 1}, "blend": "Add"}})");
    const auto leaves = *app.assets().get(app.assets().load_or_throw<ParticleEmitter2D>("leaves.json"));
    const Entity first = world.spawn(Transform2D{.position = {32, 32}}, leaves);
    world.flush();
    EXPECT_THAT(keel::save_scene(world, folder / "saved.json").left_out, testing::IsEmpty());
    world.despawn(first);
    const Entity second = keel::load_scene(world, folder / "saved.json").at(0);
    EXPECT_TRUE(*world.get<ParticleEmitter2D>(second) == leaves);
    EXPECT_EQ(after(0.1).at(32, 32), GREEN);
}

TEST_F(Particles, NonsenseIsNamedAndExtremesAreBounded) {
    const Entity entity = world.spawn(ParticleEmitter2D{.rate = -1});
    EXPECT_THAT(error_of([&] { draw(); }), mentions(to_string(entity), "rate"));
    world.set(entity, ParticleEmitter2D{.rate = 1e30F, .max_particles = 100});
    after(0.1);
    EXPECT_EQ(particles.count(), 100U);
    particles.clear();
    world.set(entity, ParticleEmitter2D{.style = {.lifetime = {0, 0}}});
    after(0.1);
    EXPECT_EQ(particles.count(), 0U);
    EXPECT_THAT(error_of([&] { burst({.style = {.lifetime = {1, NAN}}}); }), mentions("burst", "lifetime"));
}

TEST_F(Particles, ASlipInAReloadedFileIsLoggedOnceAndTheEmitterRecoversWithTheFile) {
    const ScratchFolder folder;
    keel::Assets& assets = keel::setup_assets(app, {.folder = folder.path(), .hot_reload = true});
    write_file(folder / "fire.json", R"({"rate": 0})");
    const auto fire = assets.load<ParticleEmitter2D>("fire.json");
    const Entity torch = world.spawn(ParticleEmitter2D{.rate = 0});
    app.system(keel::Phase::PreRender, [&] { world.set(torch, *assets.get(fire)); });
    const auto save_rate = [&](int rate) {
        write_file(folder / "fire.json", R"({"rate": )" + std::to_string(rate) + "}");
        for (int wait = 0; wait < 1000 && assets.get(fire)->rate != static_cast<float>(rate); ++wait) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            app.frame(1.0 / 60);
        }
    };
    EXPECT_THAT(log_of([&] { save_rate(-5); }), mentions(to_string(torch), "rate"));
    EXPECT_EQ(log_of([&] { after(0.1); }), "");
    save_rate(600);
    EXPECT_GT(particles.count(), 0U);
}

TEST_F(Particles, AJumpOfADistantAncestorLeavesNoTrail) {
    const Entity root = world.spawn(Transform2D{{8, 32}});
    Entity last = root;
    for (int depth = 0; depth < 1000; ++depth) last = world.spawn(Transform2D{}, keel::Parent{last});
    ParticleEmitter2D emitter = squares();
    emitter.rate = 6000;
    world.add_component(last, emitter);
    after(0.05);
    world.get<Transform2D>(root)->position.x = 56;
    world.emit(keel::Teleported{root});
    EXPECT_EQ(count_of(after(0.05), WHITE), 8);
}

TEST_F(Particles, ABurstCarriesTheVelocityThatItIsGiven) {
    app.input().inject(ParticleBurst2D{{10, 32}, 1, squares(), {60, 0}});
    app.frame(1.0 / 60);
    EXPECT_EQ(extent(after(0.5)).position, Vec2(39, 31));
}

} // namespace
} // namespace stage
