// Text on the screen and in the world: scripts, wrapping, alignment, an outline, markup, effects, and drawing
// directly.
#include <keel/keel.hpp>

using keel::Color;
using keel::TextLabel;
using keel::Transform2D;

struct Swaying {
    float seconds = 0;
};

void sway(keel::Query<Transform2D, Swaying> things, float dt) {
    for (auto [transform, swaying] : things) {
        swaying.seconds += dt;
        transform.rotation = 0.2F * std::sin(swaying.seconds * 1.5F);
        transform.scale = keel::Vec2{1 + 0.2F * std::sin(swaying.seconds)};
    }
}

/// With no entity, and on a plate that is measured to fit.
void show_ticks(keel::World& world, keel::Fonts& fonts, keel::TextRenderer& text, keel::Shapes& shapes) {
    const TextLabel label{.text = "tick " + std::to_string(world.tick_count()), .size = 16, .layer = 1};
    const keel::Vec2 corner{50, 392};
    const keel::Vec2 padding{10, 5};
    shapes.rect({corner - padding, fonts.measure(label).size + 2.0F * padding},
                {.color = Color::hex(0x33407a), .space = keel::Space::Screen, .corner_radius = 8});
    text.draw(label, corner);
}

/// Appears letter by letter, and ripples.
void show_greeting(keel::World& world, keel::TextRenderer& text) {
    const auto ticks = static_cast<int>(world.tick_count() % 480);
    text.draw({.text = "[color=gold][size=1.4]Ahoy![/size][/color] That will be 12 [icon=coin]",
               .size = 20,
               .is_markup = true,
               .revealed = ticks / 3},
              {40, 326}, [ticks](int index, const keel::Grapheme&) {
                  return keel::GraphemeEffect{
                      .offset = {0, 2 * std::sin(static_cast<float>(ticks - 5 * index) / 9)}};
              });
}

int main(int argc, char** argv) {
    keel::App app({.title = "Text", .width = 800, .height = 450}, argc, argv);
    keel::setup_text(app);
    keel::World& world = app.world();
    const auto coin = keel::Texture::generate({32, 32}, [](keel::Vec2 point) {
        return Color::hex(0xffc857, keel::clamp(12 * (0.9F - keel::length(point)), 0.0F, 1.0F));
    });
    world.resource<keel::Fonts>().add_icon("coin", {app.assets().add("coin", coin)});

    world.spawn(Transform2D{{40, 28}}, TextLabel{.text = "Words for every player", .size = 44});
    world.spawn(Transform2D{{40, 96}}, TextLabel{.text = "Łódź · Привет · Ωαβ · مرحبا · שלום · €…",
                                                 .size = 28,
                                                 .color = Color::hex(0x7dd3fc)});
    world.spawn(
        Transform2D{{40, 176}},
        TextLabel{.text = "The lighthouse keeper had not seen a ship in eleven years. Still, each evening "
                          "she climbed the stairs, trimmed the wick, and wrote the weather in her book.",
                  .size = 20,
                  .color = Color::hex(0xc3cadb),
                  .wrap_width = 380,
                  .line_spacing = 1.2F});
    world.spawn(Transform2D{{-40, -34}}, TextLabel{.text = "This stays in its corner",
                                                   .size = 16,
                                                   .color = Color::hex(0x8790a8),
                                                   .align = keel::TextAlign::Right,
                                                   .vertical_align = keel::VerticalAlign::Bottom,
                                                   .screen_anchor = {1, 1}});
    world.spawn(Transform2D{{610, 190}}, Swaying{},
                TextLabel{.text = "LEVEL\nUP!",
                          .size = 56,
                          .color = Color::hex(0xffe27a),
                          .space = keel::Space::World,
                          .align = keel::TextAlign::Center,
                          .vertical_align = keel::VerticalAlign::Middle,
                          .line_spacing = 0.85F,
                          .outline = 6,
                          .outline_color = Color::hex(0xc2410c)});

    app.system(keel::Phase::Update, sway);
    app.system(keel::Phase::Render, show_ticks);
    app.system(keel::Phase::Render, show_greeting);
    return app.run();
}
