// What a newcomer gets wrong at run time. tests/ecs/misuse.cpp has what fails to compile.
#include "app/whole_engine.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <thread>

namespace newcomer {

struct Player {
    int lives = 3;
};

enum class Screen { Title, Play };
KEEL_REFLECT_ENUM(Screen, Title, Play)

namespace {

using namespace keel;
using support::error_of;
using support::mentions;

class Mistakes : public testing::Test {
public:
    std::string log_of_run() {
        return support::log_of([&] { EXPECT_EQ(app.run(), 0); });
    }

    App app{{.width = 32, .height = 32, .headless = true, .ticks = 3}};
    World& world = app.world();
};

/// One of everything that needs a set-up call.
void spawn_one_of_each(World& world) {
    const Entity box =
        world.spawn(Transform2D{}, Sprite{}, RigidBody2D{}, Collider2D{}, Timer{}, ParticleEmitter2D{});
    world.spawn(Transform2D{}, CharacterController2D{}, Collider2D{}, TextLabel{}, AudioSource{});
    world.spawn(Camera2D{}, CameraFollow2D{box}, CameraShake2D{});
    world.spawn(tween(box, &Sprite::color, Color{}));
    world.spawn(Transform3D{}, MeshRenderer{}, RigidBody3D{}, Collider3D{}, ParticleEmitter3D{});
    world.spawn(Transform3D{}, CharacterController3D{}, Collider3D{}, Billboard{}, Camera3D{});
    world.spawn(TileLayer{});
    world.spawn(Panel{});
    world.emit(ParticleBurst2D{});
}

TEST_F(Mistakes, EachForgottenSetupCallIsNamedOnceForEachType) {
    spawn_one_of_each(world);
    const std::string log = log_of_run();
    for (const char* call : {"renderer_2d", "renderer_3d", "physics_2d", "physics_3d", "particles_2d",
                             "particles_3d", "animation", "text", "audio", "tilemaps", "ui"})
        EXPECT_THAT(log, mentions(std::string("call keel::setup_") + call));
    EXPECT_THAT(log, mentions("keel::ParticleBurst2D does nothing", "keel::Sprite does nothing"));
    EXPECT_EQ(log.find("keel::Sprite "), log.rfind("keel::Sprite "));
}

TEST_F(Mistakes, NothingIsSaidWhenTheSetupCallsComeAfterTheSpawns) {
    spawn_one_of_each(world);
    world.flush();
    support::setup_whole_engine(app);
    EXPECT_EQ(log_of_run(), "");
}

TEST_F(Mistakes, AServerThatRegistersAComponentIsNotToldToDrawIt) {
    world.register_component<Sprite>();
    world.spawn(Transform2D{}, Sprite{});
    EXPECT_EQ(log_of_run(), "");
}

TEST_F(Mistakes, ASpriteWithNoTransformIsNamed) {
    setup_renderer_2d(app);
    const Entity lost = world.spawn(Transform3D{}, Sprite{});
    EXPECT_THAT(log_of_run(), mentions("keel::Sprite", to_string(lost), "keel::Transform2D"));
}

TEST_F(Mistakes, EachComponentThatLacksItsCompanionIsNamed) {
    support::setup_whole_engine(app);
    const auto lacks = [&](auto component, std::string_view companion) {
        const Entity entity = world.spawn(component);
        world.flush();
        const std::vector<UnmetNeed> needs = world.unmet_needs();
        ASSERT_EQ(needs.size(), 1U) << companion;
        EXPECT_THAT(needs[0].message, mentions(type_name<decltype(component)>(), companion));
        world.despawn(entity);
    };
    lacks(SpriteAnimation{}, "a keel::Sprite");
    lacks(SpriteEffect{}, "a keel::Sprite");
    lacks(CameraFollow2D{}, "Camera2D");
    lacks(CameraShake2D{}, "Camera2D");
    lacks(AnimationPlayer{}, "ModelInstance");
    lacks(OrbitControls{}, "Transform3D");
    lacks(FlyControls{}, "Transform3D");
    lacks(Collider2D{}, "Transform2D");
    lacks(Collider3D{}, "Transform3D");
    lacks(TileCollision{}, "TileLayer");
    lacks(Parallax{}, "TileLayer");
    lacks(Menu{}, "Panel");
    lacks(Button{}, "Parent");
}

TEST_F(Mistakes, AModuleThatOnlyBringsAComponentDoesNotStandInForItsSetupCall) {
    World server;
    setup_tilemaps(server);
    setup_models(server);
    setup_fonts(server);
    server.spawn(Transform2D{}, Collider2D{}, MapObject{});
    server.spawn(Transform3D{}, MeshRenderer{}, PartOfModel{});
    server.flush();
    EXPECT_THAT(server.unmet_needs(), testing::IsEmpty());

    server.spawn(Transform2D{}, Collider2D{}, TextLabel{}, StateScoped{Screen::Title});
    server.spawn(Transform3D{}, MeshRenderer{}, Joint3D{}, PointLight{});
    server.emit(ChangeState{Screen::Play});
    server.flush();
    std::string messages;
    for (const UnmetNeed& need : server.unmet_needs()) messages += need.message;
    EXPECT_THAT(messages, mentions("Collider2D", "TextLabel", "StateScoped", "MeshRenderer", "Joint3D",
                                   "PointLight", "ChangeState"));
}

TEST_F(Mistakes, CallsThatWouldRaceInParEachAreRefused) {
    support::setup_whole_engine(app);
    const Entity ball = world.spawn(Transform2D{}, RigidBody2D{}, Collider2D{});
    world.flush();
    auto& audio = world.resource<Audio>();
    auto& physics = world.resource<Physics2D>();
    const auto beep = app.assets().add("beep", Sound::generate(0.1, [](double) { return 0.1; }));
    const std::vector<std::function<void()>> calls{
        [&] { audio.play(beep); },
        [&] { audio.stop_all(); },
        [&] { physics.apply_force(ball, {1, 0}); },
        [&] { physics.set_position(ball, {1, 0}); },
        [&] { app.assets().load<Texture>("hero.png"); },
        [&] { app.input().inject(KeyEvent{Key::A}); },
        [&] { world.resource<Fonts>().measure({.text = "wide"}); },
        [&] { world.resource<Shapes>().line({}, {1, 1}); },
        [&] { world.resource<Ui>().close(); },
    };
    const auto rows = world.query<Entity, With<RigidBody2D>>();
    for (const auto& call : calls)
        EXPECT_THAT(error_of([&] { rows.par_each([&](Entity) { call(); }); }), mentions("par_each"));

    rows.par_each([&](Entity entity) { physics.set_velocity(entity, {3, 0}); });
    EXPECT_EQ(world.get<RigidBody2D>(ball)->velocity.x, 3);
}

TEST_F(Mistakes, EveryModuleFollowsAWorldThatIsMoved) {
    support::setup_whole_engine(app);
    spawn_one_of_each(world);
    world.spawn(Transform2D{}, AudioListener{});
    world.spawn(Transform3D{}, DirectionalLight{});
    app.frame(1.0 / 60);

    auto moved = std::make_unique<World>(std::move(world));
    const auto beep = moved->resource<Assets>().add("beep", Sound::generate(1, [](double) { return 0.1; }));
    const Voice voice = moved->resource<Audio>().play(beep);
    moved->resource<Input>().inject(KeyEvent{Key::A});
    spawn_menu(*moved, {.id = "pause"}, {Button{"Resume"}});
    moved->system(Phase::Render, [](Shapes& shapes, TextRenderer& text) {
        shapes.line({}, {1, 1});
        text.draw({.text = "moved"});
    });
    FixedStepDriver driver;
    driver.step(*moved, 1.0 / 60);
    moved->resource<Ui>().open("pause");
    driver.step(*moved, 1.0 / 60);
    EXPECT_TRUE(moved->resource<InputState>().is_key_down(Key::A));
    EXPECT_TRUE(moved->resource<Audio>().is_playing(voice));
    EXPECT_TRUE(moved->resource<Ui>().rect_of(moved->resource<Ui>().find("Resume")));
    EXPECT_TRUE(app.world().resources().empty());
    app.world() = std::move(*moved);
}

TEST_F(Mistakes, AnErrorAfterAHotReloadWaitsForTheNextSave) {
    const support::ScratchFolder folder;
    support::write_file(folder / "caption.json", R"({"size": 20})");
    const auto style =
        setup_assets(app, {.folder = folder.path(), .hot_reload = true}).load<TextLabel>("caption.json");
    setup_fonts(app);
    float size_in_use = 0;
    app.system(Phase::Update, [&](const Assets& assets, Fonts& fonts) {
        fonts.measure(*assets.get(style));
        size_in_use = assets.get(style)->size;
    });
    const auto save = [&](int size) {
        support::write_file(folder / "caption.json", "{\"size\": " + std::to_string(size) + "}");
        for (int i = 0; i < 3000 && app.assets().get(style)->size != static_cast<float>(size); ++i) {
            app.frame(1.0 / 60);
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        for (int i = 0; i < 3; ++i) app.frame(1.0 / 60);
    };
    app.frame(1.0 / 60);
    const std::string log = support::log_of([&] { save(-1); });
    EXPECT_THAT(log, mentions("TextLabel.size", "goes on"));
    EXPECT_EQ(log.find("TextLabel.size"), log.rfind("TextLabel.size"));
    save(30);
    EXPECT_EQ(size_in_use, 30);
}

TEST_F(Mistakes, AMissingEngineResourceNamesItsSetupCall) {
    app.system(Phase::Update, [](Physics2D&) {}, {.name = "jump"});
    EXPECT_THAT(error_of([&] { app.frame(1.0 / 60); }), mentions("jump", "call keel::setup_physics_2d"));
}

TEST_F(Mistakes, AComponentTakenAsAResourcePointsToQuery) {
    world.spawn(Player{});
    app.system(Phase::Update, [](Player&) {});
    EXPECT_THAT(error_of([&] { app.frame(1.0 / 60); }),
                mentions("insert_resource", "keel::Query<newcomer::Player>"));
}

TEST_F(Mistakes, TheSimulationIsRefusedTheUsersSavedFiles) {
    app.insert_resource(Saved<int>(app, "best.json"));
    const auto peek = [](const Saved<int>&) {};
    EXPECT_THAT(error_of([&] { app.system(Phase::Update, peek, {.name = "peek"}); }),
                mentions("peek", "keel::Saved<int>", "PreRender"));
    EXPECT_NO_THROW(app.system(Phase::PreRender, peek));
}

TEST_F(Mistakes, ARenderSystemThatChangesStateIsToldToInject) {
    setup_states(app, Screen::Title);
    EXPECT_THAT(error_of([&] { app.system(Phase::PreRender, [](EventWriter<ChangeState<Screen>>) {}); }),
                mentions("ChangeState", "inject"));
    app.system(Phase::PreRender,
               [](World& own, EventReader<ChangeState<Screen>>) { own.emit(ChangeState{Screen::Play}); });
    EXPECT_THAT(error_of([&] { app.frame(0); }), mentions("inject"));
}

TEST_F(Mistakes, ATestThatWaitsInVainIsToldWhereAndOfAForgottenSetupCall) {
    const Entity ball = world.spawn(Transform2D{}, RigidBody2D{});
    world.flush();
    const auto has_fallen = [&] { return world.get<Transform2D>(ball)->position.y < 0; };
    EXPECT_THAT(error_of([&] { GameTester(app).advance_until(has_fallen, 5); }),
                mentions("mistakes_test.cpp:", "5 frames", "keel::setup_physics_2d"));
}

#if GTEST_HAS_DEATH_TEST
TEST(MistakesInMain, AnErrorBeforeTheLoopIsPrintedAndGivesStatusOne) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto game = [] {
        const std::array arguments{"game", "--headless"};
        App app({}, 2, arguments.data());
        app.world().resource<Physics2D>();
    };
    // On a thread, nothing catches it, as in `main`.
    EXPECT_EXIT(std::thread(game).join(), testing::ExitedWithCode(1), "keel: error: there is no resource");
}
#endif

TEST(Vectors, ScaleByAnyKindOfNumber) {
    const Vec2 size{3, 4};
    EXPECT_THAT((std::array{size * 2, 2 * size, size / 0.5, 2.0 * size}), testing::Each(Vec2{6, 8}));
    EXPECT_EQ(Vec3(2, 4, 6) / 2U, Vec3(1, 2, 3));
    EXPECT_EQ(Rect::centered({10, 10}, size), (Rect{{8.5F, 8}, size}));
    EXPECT_EQ(Rect::centered({10, 10}, size).center(), Vec2(10, 10));
}

} // namespace
} // namespace newcomer
