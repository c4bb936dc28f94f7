#include "set.hpp"

#include <keel/scene/scene.hpp>

namespace set {
namespace {

class Cameras : public Set {
public:
    void drag(MouseButton button, Vec2 by) {
        app.input().inject(MouseButtonEvent{.button = button, .action = Action::Press});
        app.input().inject(MouseMoveEvent{.delta = by});
        app.frame(1.0 / 60);
        app.input().inject(MouseButtonEvent{.button = button, .action = Action::Release});
        app.frame(1.0 / 60);
    }
    /// With a move before the press and one after the release, all in one tick.
    void flick(MouseButton button, Vec2 by) {
        app.input().inject(MouseMoveEvent{.delta = {31, 17}});
        app.input().inject(MouseButtonEvent{.button = button, .action = Action::Press});
        app.input().inject(MouseMoveEvent{.delta = by});
        app.input().inject(MouseButtonEvent{.button = button, .action = Action::Release});
        app.input().inject(MouseMoveEvent{.delta = {5, -40}});
        app.frame(2.0 / 60);
    }
    const Transform3D& pose() { return *world.get<Transform3D>(camera); }
};

TEST_F(Cameras, APointIsDrawnWhereItProjectsAndTheRayThereLeadsBack) {
    app.window().set_size({96, 48});
    const Vec3 point{1, 0.5F, -1};
    spawn(sphere_mesh(0.25F), UNLIT, {point});
    const Entity rig = world.spawn(Transform3D{.position = {0, 1, 0}, .scale = {3, 3, 3}});
    world.add_component(camera, Parent{rig});
    world.set(camera, look_at({1, 0.5F, 1}, {0, -0.3F, 0}));
    for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
        world.get<Camera3D>(camera)->projection = projection;
        draw(1.0 / 60);
        EXPECT_THAT(at(point), looks_like(WHITE));
        EXPECT_GT(count_of(picture, BLACK), 96 * 48 - 60);
        const View3D view = camera_view(world);
        const Ray3D ray = view.screen_ray(view.world_to_screen(point).value());
        EXPECT_THAT(ray.at(distance(ray.origin, point)), is_near(point));
        EXPECT_FALSE(view.world_to_screen({30, 20, 30}));
    }
}

TEST_F(Cameras, TheFieldOfViewIsVerticalAndTheCentreLooksAtTheTarget) {
    const Transform3D pose = look_at({1, 2, 3}, {4, 6, 3});
    const View3D view{{.fov = PI / 2}, pose.position, pose.rotation, {200, 100}};
    EXPECT_THAT(view.screen_ray({100, 50}).direction, is_near({0.6F, 0.8F, 0}));
    EXPECT_THAT(View3D({{.fov = PI / 2}, {}, {1, 0, 0, 0}, {200, 100}}).screen_ray({0, 0}).direction,
                is_near(normalize(Vec3(-2, 1, -1))));
    EXPECT_THAT(look_at({}, {0, -1, 0}).rotation * Vec3(0, 0, -1), is_near({0, -1, 0}));
}

TEST_F(Cameras, TheFirstActiveOneIsUsedAndItsOffsetIsOnlyDrawn) {
    world.spawn(Transform3D{.position = {7, 0, 0}}, Camera3D{.offset = {.position = {0, 1, 0}}});
    world.get<Camera3D>(camera)->active = false;
    draw();
    EXPECT_THAT(renderer.view().position, is_near({7, 1, 0}));
    EXPECT_THAT(camera_view(world).position, is_near({7, 0, 0}));
}

TEST_F(Cameras, OneThatCouldShowNothingIsAnErrorThatSaysWhy) {
    world.set(camera, Camera3D{.fov = 60});
    EXPECT_THAT(error_of([&] { draw(); }), mentions(to_string(camera), "fov", "radians"));
    world.set(camera, Camera3D{.near_plane = 0});
    EXPECT_THAT(error_of([&] { draw(); }), mentions("near_plane"));
    world.set(camera, Transform3D{.position = {0, NAN, 0}});
    EXPECT_THAT(error_of([&] { draw(); }), mentions("finite transform"));
}

TEST_F(Cameras, ThePictureReturnsAfterTheWindowHasNoHeight) {
    spawn(square(), UNLIT);
    const Image before = draw();
    app.window().set_size({64, 0});
    app.frame(1.0 / 60);
    app.window().set_size({64, 64});
    EXPECT_EQ(draw(), before);
}

TEST_F(Cameras, ADenseDisplayGetsTheWholePictureAndLogicalRays) {
    App dense({.width = 32, .height = 24, .headless = true, .headless_pixel_density = 2});
    setup_renderer_3d(dense, {.shadow_resolution = 16});
    dense.world().spawn(Transform3D{.position = {0, 0, 5}}, Camera3D{});
    dense.world().spawn(Transform3D{}, Billboard{.color = {0, 0, 0}});
    dense.frame(0);
    EXPECT_THAT(dense.screenshot().at(32, 24), looks_like(BLACK));
    EXPECT_THAT(camera_view(dense).screen_ray({16, 12}).direction, is_near({0, 0, -1}));
}

TEST_F(Cameras, AnOrbitTurnsZoomsAndKeepsWhatItFollowsInTheCentre) {
    const Entity runner = world.spawn(Transform3D{});
    world.add_component(camera,
                        OrbitControls{.distance = 4, .pitch = 0, .follow = runner, .sensitivity = PI / 200});
    world.flush();
    EXPECT_THAT(pose().position, is_near({0, 0, 4}));
    drag(MouseButton::Left, {100, 0});
    EXPECT_THAT(pose().position, is_near({-4, 0, 0}));
    app.input().inject(MouseScrollEvent{{0, 1}});
    drag(MouseButton::Left, {0, 1000});
    EXPECT_THAT(pose().position, is_near({-3.52F * std::cos(1.55F), 3.52F * std::sin(1.55F), 0}));

    app.system(Phase::Update, [runner](World& own) { own.get<Transform3D>(runner)->position.x += 0.3F; });
    for (int frame = 0; frame < 8; ++frame) {
        app.frame(1.0 / 144);
        EXPECT_THAT(Vec3(renderer.view().world_to_screen(renderer.drawn_position(runner)).value(), 0),
                    is_near({32, 32, 0}, 0.01F));
    }
}

TEST_F(Cameras, AnOrbitTrailsWhatMovesJumpsWithATeleportAndStaysWhereItWasLost) {
    const Entity runner = world.spawn(Transform3D{.position = {2, 0, 0}});
    world.add_component(camera,
                        OrbitControls{.distance = 4, .pitch = 0, .follow = runner, .half_life = 0.1F});
    world.flush();
    EXPECT_THAT(pose().position, is_near({2, 0, 4}));
    world.get<Transform3D>(runner)->position.x = 4;
    app.frame(0.1);
    EXPECT_THAT(pose().position, is_near({3, 0, 4}));
    world.emit(Teleported{runner});
    app.frame(1.0 / 60);
    EXPECT_THAT(pose().position, is_near({4, 0, 4}));
    world.despawn(runner);
    app.frame(0.1);
    EXPECT_THAT(pose().position, is_near({4, 0, 4}));
}

TEST_F(Cameras, AnOrbitPansOnlyIfItMay) {
    world.add_component(camera, OrbitControls{.distance = 4, .pitch = 0, .can_pan = false});
    drag(MouseButton::Middle, {-16, 0});
    EXPECT_THAT(pose().position, is_near({0, 0, 4}));
    world.get<OrbitControls>(camera)->can_pan = true;
    drag(MouseButton::Middle, {-16, 0});
    EXPECT_THAT(pose().position, is_near({1, 0, 4}));
}

TEST_F(Cameras, AnOrbitTakesOnlyTheMotionWhileItsButtonIsHeld) {
    world.add_component(camera, OrbitControls{.distance = 4, .pitch = 0, .sensitivity = PI / 200});
    flick(MouseButton::Middle, {-16, 0});
    EXPECT_THAT(pose().position, is_near({1, 0, 4}));
    flick(MouseButton::Left, {100, 0});
    EXPECT_THAT(pose().position, is_near({-3, 0, 0}));
    app.input().inject(MouseMoveEvent{.delta = {50, 50}});
    drag(MouseButton::Left, {});
    EXPECT_THAT(pose().position, is_near({-3, 0, 0}));
}

TEST_F(Cameras, AFlierTakesOnlyTheMotionWhileItsButtonIsHeldOrAllIfItHasNone) {
    world.add_component(camera, FlyControls{.sensitivity = PI / 200});
    flick(MouseButton::Right, {100, 0});
    EXPECT_THAT(pose().rotation * -FORWARD, is_near({1, 0, 0}));
    world.get<FlyControls>(camera)->button.reset();
    app.input().inject(MouseMoveEvent{.delta = {100, 0}});
    app.frame(1.0 / 60);
    EXPECT_THAT(pose().rotation * -FORWARD, is_near(FORWARD));
}

TEST_F(Cameras, APendingEntityHasNoDrawnPlaceUntilTheFlush) {
    const Entity late = world.spawn(Transform3D{{7, 8, 9}});
    EXPECT_THAT(error_of([&] { renderer.drawn_position(late); }),
                mentions(to_string(late), "pending", "flush"));
    world.flush();
    EXPECT_EQ(renderer.drawn_position(late), Vec3(7, 8, 9));
}

TEST_F(Cameras, AFlierMovesTheWayThatItWasTurned) {
    world.add_component(camera, FlyControls{.speed = 6, .sensitivity = PI / 200});
    drag(MouseButton::Left, {30, 30});
    drag(MouseButton::Right, {100, 0});
    app.input().inject(KeyEvent{.key = Key::W, .action = Action::Press});
    app.frame(10.0 / 60);
    EXPECT_THAT(pose().position, is_near({1, 0, 10}));
}

TEST_F(Cameras, UnderAParentAnOrbitCirclesWhatItFollowsOrElseTheParent) {
    const Entity rig = world.spawn(Transform3D{{5, 0, 0}, glm::angleAxis(PI / 2, Vec3(0, 1, 0)), {-2, 3, 2}});
    const Entity runner = world.spawn(Transform3D{{0, 7, 0}});
    world.add_component(camera, Parent{rig});
    world.add_component(camera, OrbitControls{.distance = 5, .pitch = std::asin(0.6F), .follow = runner});
    app.frame(1.0 / 60);
    EXPECT_THAT(camera_view(world).position, is_near({0, 10, 4}));
    EXPECT_THAT(camera_view(world).rotation * Vec3(1, 0, -5), is_near({1, -3, -4}));
    world.set(camera, OrbitControls{.distance = 1, .pitch = 0});
    app.frame(1.0 / 60);
    EXPECT_THAT(camera_view(world).position, is_near({7, 0, 0}));
}

TEST_F(Cameras, AFliersSpeedAndRightHandAreTheSameUnderAScaledAndMirroredParent) {
    world.add_component(camera, Parent{world.spawn(Transform3D{.scale = {-4, 1, 1}})});
    world.add_component(camera, FlyControls{.speed = 6});
    app.input().inject(KeyEvent{.key = Key::D, .action = Action::Press});
    app.frame(10.0 / 60);
    EXPECT_THAT(camera_view(world).position, is_near({1, 0, 10}));
}

TEST_F(Cameras, PythonKeelsCameraAndLightsAreImported) {
    write_file(folder / "old.json", R"({"version": 1, "entities": [
        {"id": 1, "components": {"Camera3D": {"x": 5, "yaw": 1.5707963, "pitch": 0.5, "far": 50}}},
        {"id": 2, "components": {"DirectionalLight": {"dir_x": 0, "g": 0.5, "intensity": 2}}},
        {"id": 3, "components": {"PointLight": {"radius": 3}, "Transform3D": {"y": 2}}}]})");
    world.despawn(camera);
    const std::vector<Entity> loaded = load_scene(world, folder / "old.json");
    const View3D view = camera_view(world);
    EXPECT_THAT(view.screen_ray({32, 32}).at(1), is_near({5 - std::cos(0.5F), std::sin(0.5F), 0}));
    EXPECT_EQ(view.camera.far_plane, 50);
    EXPECT_EQ(world.get<DirectionalLight>(loaded[1])->direction, Vec3(0, -0.577F, -0.577F));
    EXPECT_EQ(world.get<DirectionalLight>(loaded[1])->color, (Color{1, 0.5F, 1}));
    EXPECT_EQ(world.get<PointLight>(loaded[2])->radius, 3);
}

} // namespace
} // namespace set
