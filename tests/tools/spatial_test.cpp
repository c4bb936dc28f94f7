#include "support/pictures.hpp"
#include "tools/desk.hpp"

namespace {

using keel::Entity;
using keel::MeshRenderer;
using keel::Transform3D;
using keel::Vec3;

class ToolsIn3D : public testing::Test, public support::Desk {
protected:
    ToolsIn3D() : Desk({}, {.width = 900, .height = 400}) {
        world.spawn(keel::Camera3D{}, keel::look_at({-3, 5, 8}, {-3, 0, 0}));
    }

    keel::Vec2 shown_at(Vec3 point) const { return renderer.view().world_to_screen(point).value(); }
    Vec3 position_of(Entity entity) const { return world.get<Transform3D>(entity)->position; }

    /// Whether debug draw changes the picture, within a pixel of where the point shows.
    std::function<bool(Vec3)> debug_ink() {
        frames();
        const keel::Image plain = app.screenshot();
        tap(keel::Key::F3);
        click("Stay on when closed");
        tap(keel::Key::F3);
        return [this, plain, marked = app.screenshot()](Vec3 point) {
            const keel::IVec2 at = shown_at(point);
            for (int near_by = 0; near_by < 9; ++near_by) {
                const keel::IVec2 pixel = at + keel::IVec2{near_by % 3 - 1, near_by / 3 - 1};
                if (marked.at(pixel.x, pixel.y) != plain.at(pixel.x, pixel.y)) return true;
            }
            return false;
        };
    }

    const keel::Renderer3D& renderer = keel::setup_renderer_3d(app, {.shadow_resolution = 16});
};

TEST_F(ToolsIn3D, AClickPicksTheNearestSurfaceAndNotItsBox) {
    const Entity floor =
        world.spawn(Transform3D{.position = {0, -1, 0}, .scale = {6, 0.1F, 6}}, MeshRenderer{});
    const Entity ball = world.spawn(Transform3D{.scale = Vec3(2)},
                                    MeshRenderer{app.assets().add("ball", keel::sphere_mesh())});
    const Entity card = world.spawn(Transform3D{.position = {3, 2, 0}}, keel::Billboard{.size = {2, 2}});
    const Entity unseen = world.spawn(Transform3D{.position = {0, 3, 0}});
    world.spawn(Transform3D{.scale = Vec3(3)}, MeshRenderer{.visible = false});
    tap(keel::Key::F1);
    for (const auto& [point, entity] : {std::pair(Vec3{0.6F, 0, 0.6F}, ball),
                                        {{0.95F, -0.95F, 0.95F}, floor},
                                        {{3.7F, 2, 0}, card},
                                        {{0, 3, 0}, unseen},
                                        {{6, -1, 0}, {}}}) {
        click(shown_at(point));
        EXPECT_EQ(tools.selected(), entity);
    }
}

TEST_F(ToolsIn3D, ADragMovesAWholeModelLevelOrWithShiftUpright) {
    const keel::ModelNode part{.transform = {{0, 1, 0}}, .mesh = app.assets().add("box", keel::cube_mesh())};
    const Entity statue =
        world.spawn(Transform3D{}, keel::ModelInstance{app.assets().add("statue", keel::Model{{part}})});
    tap(keel::Key::F1);
    const Vec3 top{0.2F, 1.5F, 0.2F};
    drag(shown_at(top), shown_at(top + Vec3{2, 0, -1}));
    ASSERT_EQ(tools.selected(), statue);
    const Vec3 moved = position_of(statue);
    // The cursor is on whole pixels.
    EXPECT_LT(keel::distance(shown_at(top + moved), shown_at(top + Vec3{2, 0, -1})), 1.5F);
    EXPECT_NEAR(moved.y, 0, 1e-5);

    app.input().inject(keel::KeyEvent{keel::Key::LeftShift});
    drag(shown_at(top + moved), shown_at(top + moved + Vec3{0, 1, 0}));
    EXPECT_LT(keel::distance(shown_at(top + position_of(statue)), shown_at(top + moved + Vec3{0, 1, 0})),
              1.5F);
    EXPECT_LT(keel::length((position_of(statue) - moved) * Vec3{1, 0, 1}), 1e-5F);
    click("Undo");
    click("Undo");
    EXPECT_EQ(position_of(statue), Vec3(0));

    click("Duplicate");
    EXPECT_EQ(world.query<const MeshRenderer>().count(), 2U);
}

TEST_F(ToolsIn3D, MarksAreCutWhereTheyPassTheCamera) {
    app.system(keel::Phase::Update, [](keel::DebugDraw& debug) {
        debug.line({1, 0, -5}, {1, 0, 500});
        debug.label({-3, 10, 16}, "behind");
    });
    const auto is_inked = debug_ink();
    EXPECT_TRUE(is_inked({1, 0, -4}) && is_inked({1, 0, 3}));
    EXPECT_FALSE(is_inked({1, 0, -9}) || is_inked({1.5F, 0, 0}) || shows("behind"));
}

TEST_F(ToolsIn3D, CollidersAreOutlinedAlongTheirEdges) {
    keel::setup_physics_3d(app);
    const auto add = [&](Vec3 position, keel::Shape3D shape) {
        world.spawn(Transform3D{.position = position, .scale = {2, 1, 1}},
                    keel::Collider3D{std::move(shape)});
    };
    add({-1, 0, 3}, keel::Sphere{});
    add({2, 0, 3}, keel::Box3{});
    add({5, 0, 0}, keel::Cylinder{});
    add({2, 0, -3}, keel::Capsule3{.radius = 0.25F, .height = 3});
    add({-8, 0, 0}, keel::TriangleMesh{{{0, 0, 0}, {1, 0, 0}, {0, 0, 2}}, {0, 1, 2}});
    // A pyramid, with a point inside it.
    add({-6, 0, 2},
        keel::ConvexHull{{{1, 0, 0}, {2, 0, 0}, {1.5F, 0.1F, 1}, {2, 0, 2}, {1, 0, 2}, {1, 1, 0}}});
    const auto is_inked = debug_ink();
    for (const Vec3 point : {Vec3{0, 0, 3},
                             {2, 0.5F, 3.5F},
                             {6, 0, 0},
                             {2, 1.5F, -3},
                             {2.5F, 0, -3},
                             {-7, 0, 1},
                             {-3, 0, 2},
                             {-3, 0, 4},
                             {-3, 0.5F, 3}})
        EXPECT_TRUE(is_inked(point)) << point.x << ", " << point.y << ", " << point.z;
    // The pyramid's base has neither diagonal.
    EXPECT_FALSE(is_inked({-3.5F, 0, 3.5F}) || is_inked({-3.5F, 0, 2.5F}) || is_inked({4, 0, 3}));
}

} // namespace
