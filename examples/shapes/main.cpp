// A windmill at dusk, drawn afresh each frame with no textures and no entities.
#include <keel/keel.hpp>

using keel::Color;
using keel::Vec2;

void draw_land(keel::Shapes& shapes) {
    for (int band = 0; band < 12; ++band) {
        const auto up = static_cast<float>(band);
        const Color color = keel::mix(Color::hex(0xffb877), Color::hex(0x54428e), up / 11);
        shapes.rect({{0, 120 + up * 35}, {960, 40}}, {.color = color});
    }
    shapes.circle({250, 270}, 70, {.color = Color::hex(0xfff1c1)});
    for (const float radius : {88.0F, 108.0F, 130.0F})
        shapes.circle({250, 270}, radius, {.color = Color::hex(0xfff1c1, 25 / radius), .thickness = 2});
    for (const Vec2 cloud : {Vec2{70, 420}, {120, 440}, {400, 380}, {790, 450}, {750, 432}})
        shapes.rect({cloud, {140, 26}}, {.color = Color::hex(0xe8b4c0), .corner_radius = 13});

    const std::vector<Vec2> ridge{{-9, 0},    {-9, 230},  {90, 280},  {230, 190}, {330, 250}, {400, 215},
                                  {500, 300}, {640, 200}, {830, 320}, {969, 220}, {969, 0}};
    shapes.polygon(ridge, {.color = Color::hex(0x8a5a8c)});
    shapes.polygon(ridge, {.color = Color::hex(0xf5a583), .thickness = 3});
    shapes.circle({140, -420}, 560, {.color = Color::hex(0x57406e)});
    shapes.circle({660, -560}, 700, {.color = Color::hex(0x2f2a4f)});
}

void draw_mill(keel::Shapes& shapes, float turn) {
    const Color dark = Color::hex(0x2f2a4f);
    const Vec2 hub{660, 300};
    const std::vector<Vec2> tower{{612, 130}, {630, 290}, {660, 326}, {690, 290}, {708, 130}};
    shapes.polygon(tower, {.color = dark});
    shapes.polygon(tower, {.color = dark, .thickness = 4});
    shapes.rect({{649, 140}, {22, 38}}, {.color = Color::hex(0xffd27a), .corner_radius = 8});
    shapes.circle({660, 222}, 9, {.color = Color::hex(0xffd27a)});
    for (const float quarter : {0.0F, 1.0F, 2.0F, 3.0F}) {
        const auto at = [&](Vec2 point) { return hub + keel::rotated(point, turn + quarter * keel::PI / 2); };
        const std::array sail{at({34, 0}), at({150, 0}), at({150, 40}), at({34, 28})};
        shapes.polygon(sail, {.color = Color::hex(0xfff1dc, 0.85F)});
        shapes.polygon(sail, {.color = dark, .thickness = 2.5F});
        shapes.line(hub, at({158, 0}), {.color = dark, .thickness = 6});
    }
    shapes.circle(hub, 9, {.color = Color::hex(0xf5a583)});
}

int main(int argc, char** argv) {
    keel::App app(
        {.title = "Shapes", .width = 960, .height = 540, .virtual_resolution = {.size = {960, 540}}}, argc,
        argv);
    keel::setup_renderer_2d(app);
    app.system(keel::Phase::Render, [seconds = 0.0F](keel::Shapes& shapes, float dt) mutable {
        draw_land(shapes);
        draw_mill(shapes, (seconds += dt) / -2);
    });
    return app.run();
}
