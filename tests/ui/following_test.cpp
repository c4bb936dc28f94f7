#include "menus.hpp"

#include <keel/render3d/renderer3d.hpp>

namespace ui_tests {
namespace {

TEST_F(Menus, ABarStandsOverItsEntityIn2DAndGoesWithIt) {
    const Entity enemy = world.spawn(keel::Transform2D{{100, 50}});
    const Entity camera = world.spawn(keel::Camera2D{.zoom = 2});
    const Entity panel = keel::spawn_over(world, enemy, {0, 10, 0}, {keel::ProgressBar{.id = "life"}});
    frame();
    EXPECT_EQ(rect("life"), (Rect{{380, 70}, {140, 10}}));
    world.get<keel::Camera2D>(camera)->position = {100, 0};
    wait(2);
    EXPECT_EQ(rect("life").center().x, 250);
    point_at("life");
    EXPECT_FALSE(ui.has_mouse());
    world.despawn(enemy);
    frame();
    EXPECT_FALSE(world.is_alive(panel));
}

TEST_F(Menus, ABarStandsOverItsEntityIn3DAndHidesBehindTheCamera) {
    const keel::Renderer3D& renderer = keel::setup_renderer_3d(app);
    app.window().set_size({64, 48});
    world.spawn(keel::Transform3D{}, keel::Camera3D{});
    const Entity enemy = world.spawn(keel::Transform3D{{1, 0, -8}});
    keel::spawn_over(world, enemy, {0, 2, 0}, {keel::ProgressBar{.id = "life"}});
    frame();
    const Vec2 foot = rect("life").position + rect("life").size * Vec2{0.5F, 1};
    EXPECT_LT(distance(foot, renderer.view().world_to_screen({1, 2, -8}).value_or(Vec2{})), 0.01F);
    world.get<keel::Transform3D>(enemy)->position.z = 8;
    wait(2);
    EXPECT_EQ(ui.rect_of(ui.find("life")), std::nullopt);
}

} // namespace
} // namespace ui_tests
