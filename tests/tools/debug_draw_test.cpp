#include "support/pictures.hpp"
#include "tools/desk.hpp"

namespace {

using keel::DebugDraw;
using keel::Key;
using keel::Phase;
using keel::Vec2;

constexpr keel::DebugStyle IN_RED{.color = {1, 0, 0}};

class DebugDrawing : public testing::Test, public support::Desk {
protected:
    DebugDrawing() : Desk({}, {.width = 800, .height = 600}) {
        app.insert_resource(keel::ClearColor{{0, 0, 0}});
    }

    /// The brightest pixel within one of a point.
    static keel::Pixel pixel_near(const keel::Image& picture, Vec2 point) {
        keel::Pixel brightest = support::BLACK;
        for (const int x : {-1, 0, 1}) {
            for (const int y : {-1, 0, 1}) {
                const keel::Pixel pixel =
                    picture.at(static_cast<int>(point.x) + x, static_cast<int>(point.y) + y);
                if (pixel.r + pixel.g + pixel.b > brightest.r + brightest.g + brightest.b) brightest = pixel;
            }
        }
        return brightest;
    }
};

TEST_F(DebugDrawing, PutsMarksWhereTheCameraShowsThemAndOnlyWhileShown) {
    const keel::Renderer2D& renderer = keel::setup_renderer_2d(app);
    world.spawn(keel::Camera2D{.position = {50, 60}, .zoom = 2, .rotation = 0.5F});
    app.system(Phase::Update, [](DebugDraw& debug) {
        debug.line({-1e5F, -10}, {1e5F, -10}, IN_RED);
        debug.circle({0, 40}, 20, IN_RED);
        debug.box({100, 40}, {40, 20}, IN_RED);
        debug.line({0, NAN}, {0, 0}, IN_RED);
        debug.label({50, 20}, "50% ##ok");
    });
    frames();
    EXPECT_EQ(support::count_of(app.screenshot(), support::BLACK), 800 * 600);

    tap(Key::F3);
    const keel::Image picture = app.screenshot();
    const auto red_at = [&](Vec2 point) {
        return pixel_near(picture, renderer.view().world_to_screen(point)).r;
    };
    for (const Vec2 point : {Vec2{30, -10}, {20, 40}, {0, 60}, {120, 40}, {100, 30}})
        EXPECT_GT(red_at(point), 150);
    for (const Vec2 point : {Vec2{0, 40}, {100, 40}, {30, -14}}) EXPECT_EQ(red_at(point), 0);
    EXPECT_LT(keel::distance(find("50% ##ok"), renderer.view().world_to_screen({50, 20})), 2);
}

TEST_F(DebugDrawing, KeepsAMarkForATickAFrameOrItsSeconds) {
    keel::setup_renderer_2d(app);
    tap(Key::F3);
    bool is_asked = true;
    app.system(Phase::Update, [&](DebugDraw& debug) {
        if (!is_asked) return;
        debug.label({100, 100}, "a tick");
        debug.label({100, 200}, "a while", {.seconds = 0.5F});
    });
    app.system(Phase::Render, [&](DebugDraw& debug) {
        if (std::exchange(is_asked, false)) debug.label({100, 300}, "a frame");
    });
    frames();
    EXPECT_TRUE(shows("a tick") && shows("a while") && shows("a frame"));
    app.frame(0);
    EXPECT_TRUE(shows("a tick") && !shows("a frame"));
    frames(29);
    EXPECT_TRUE(shows("a while") && !shows("a tick"));
    frames();
    EXPECT_FALSE(shows("a while"));
}

TEST_F(DebugDrawing, CanStayOnWithItsPanelClosed) {
    keel::setup_renderer_2d(app);
    app.system(Phase::Update, [](DebugDraw& debug) { debug.label({100, 100}, "here"); });
    tap(Key::F3);
    click("Stay on when closed");
    tap(Key::F3);
    EXPECT_THAT(texts(), testing::ElementsAre("here"));
}

/// In a 2D world with no gravity and no camera.
class PhysicsDrawing : public DebugDrawing {
protected:
    using Body = keel::RigidBody2D;
    using Collider = keel::Collider2D;
    using Place = keel::Transform2D;

    PhysicsDrawing() { keel::setup_renderer_2d(app); }

    /// What is drawn at a point of the world, or black.
    keel::Pixel ink_at(Vec2 point) { return pixel_near(app.screenshot(), {point.x, 600 - point.y}); }
    bool is_drawn_at(Vec2 point) { return ink_at(point) != support::BLACK; }

    keel::Physics2D& physics = keel::setup_physics_2d(app, {.gravity = {}});
};

TEST_F(PhysicsDrawing, ColoursCollidersByTheirBodies) {
    const Collider box{keel::Box2{{40, 40}}};
    world.spawn(Place{{100, 100}}, box, Body{.can_sleep = false});
    world.spawn(Place{{200, 100}}, box, Body{.type = keel::BodyType::Kinematic});
    world.spawn(Place{{300, 100}}, box);
    world.spawn(Place{{400, 100}}, Collider{.shape = box.shape, .sensor = true});
    world.spawn(Place{{500, 100}}, box, Body{});
    frames(60);
    tap(Key::F3);
    const keel::Pixel dynamic = ink_at({120, 100});
    const keel::Pixel kinematic = ink_at({220, 100});
    const keel::Pixel still = ink_at({320, 100});
    const keel::Pixel sensor = ink_at({420, 100});
    const keel::Pixel asleep = ink_at({520, 100});
    EXPECT_GT(dynamic.g, std::max(dynamic.r, dynamic.b) + 30);
    EXPECT_GT(kinematic.b, std::max(kinematic.r, kinematic.g) + 30);
    EXPECT_THAT(still.r, testing::AllOf(testing::Gt(100), testing::Gt(still.b - 30)));
    EXPECT_GT(std::min(sensor.r, sensor.g), sensor.b + 60);
    EXPECT_THAT(asleep.g, testing::AllOf(testing::Gt(60), testing::Lt(dynamic.g - 30)));

    click("Colliders");
    EXPECT_FALSE(is_drawn_at({120, 100}));
}

TEST_F(PhysicsDrawing, OutlinesEachShapeWhereRaysFindIt) {
    const keel::Entity parent =
        world.spawn(Place{.position = {150, 200}, .rotation = 0.3F, .scale = {2, -1.5F}});
    const keel::Entity child = world.spawn(Place{{10, 5}}, keel::Parent{parent}, Collider{});
    tap(Key::F3);
    click("Rays");
    for (const keel::Shape2D& shape : std::vector<keel::Shape2D>{
             keel::Circle{20}, keel::Box2{{50, 30}}, keel::Capsule2{10, 80},
             keel::Segment{{-20, -5}, {20, 5}, 8}, keel::Polygon{{{-20, -20}, {30, -10}, {0, 30}}},
             keel::Chain{{{-20, -20}, {30, -10}, {0, 30}}, true}}) {
        world.set(child, Collider{.shape = shape, .offset = {4, -3}, .rotation = 0.5F});
        frames();
        const Vec2 middle = physics.placement_of(child)->pose.position;
        for (const float angle : {0.0F, 1.1F, 2.0F, 3.3F, 4.4F, 5.5F}) {
            const Vec2 outwards = keel::direction(angle);
            const keel::Hit2D hit = physics.raycast_closest(middle + outwards * 140.0F, middle).value();
            EXPECT_TRUE(is_drawn_at(hit.point)) << "shape " << shape.index() << " at " << angle;
            EXPECT_FALSE(is_drawn_at(hit.point + hit.normal * 5.0F)) << "shape " << shape.index();
        }
    }
}

TEST_F(PhysicsDrawing, ShowsContactsJointsAndRaysEachByItsOwnSwitch) {
    world.resource<keel::Gravity2D>().acceleration = {0, -980};
    world.spawn(Place{{100, 50}}, Collider{keel::Box2{{100, 100}}});
    world.spawn(Place{{100, 130}}, Collider{keel::Circle{30}}, Body{});
    world.spawn(Place{{300, 100}}, Collider{}, Body{},
                keel::Joint2D{.kind = keel::DistanceJoint{}, .other_anchor = Vec2{300, 250}});
    app.system(Phase::Update, [](const keel::Physics2D& solver) { solver.raycast({220, 20}, {0, 20}); });
    frames(10);
    EXPECT_TRUE(physics.recorded_rays().empty());
    tap(Key::F3);
    click("Colliders");
    for (const auto& [label, point] :
         {std::pair("Contacts", Vec2{100, 108}), {"Joints", {300, 200}}, {"Rays", {190, 20}}}) {
        EXPECT_TRUE(is_drawn_at(point)) << label;
        click(label);
        EXPECT_FALSE(is_drawn_at(point)) << label;
    }
    EXPECT_TRUE(physics.recorded_rays().empty());
}

TEST_F(PhysicsDrawing, FollowsABodyThatIsDraggedDuringAPause) {
    const keel::Entity ball =
        world.spawn(Place{{600, 100}}, Collider{keel::Circle{30}}, Body{.velocity = {0, 1}});
    tap(Key::F1);
    tap(Key::F3);
    app.pace().paused = true;
    drag({600, 500}, {700, 400});
    EXPECT_TRUE(is_drawn_at({670, 200}));
    EXPECT_FALSE(is_drawn_at({570, 100}));
    EXPECT_EQ(world.get<Body>(ball)->velocity, Vec2(0));
}

TEST(PhysicsWithPanels, GivesTheSameHashAsWithout) {
    const auto hash_of_pile = [](std::initializer_list<Key> panels) {
        support::Desk desk({}, {.width = 400, .height = 300});
        keel::setup_renderer_2d(desk.app);
        keel::setup_physics_2d(desk.app);
        desk.world.spawn(keel::Transform2D{}, keel::Collider2D{keel::Box2{{900, 20}}});
        for (const float y : {30.0F, 65.0F, 100.0F, 135.0F})
            desk.tools.select(
                desk.world.spawn(keel::Transform2D{{y / 10, y}}, keel::Collider2D{}, keel::RigidBody2D{}));
        for (const Key key : panels) desk.app.input().inject(keel::KeyEvent{key});
        desk.frames(60);
        return desk.world.state_hash();
    };
    EXPECT_EQ(hash_of_pile({Key::F1, Key::F2, Key::F3, Key::F4}), hash_of_pile({}));
}

TEST(DebugDrawAlone, LetsSystemsThatDrawRunWithoutTheTools) {
    keel::World world;
    EXPECT_FALSE(keel::setup_debug_draw(world).is_shown());
    world.system(Phase::Update, [](DebugDraw& debug) { debug.point({0, 0, 0}); });
    EXPECT_NO_THROW(world.tick());
}

} // namespace
