// The gems, the clock, the marbles left and the hints.
#include "game.hpp"

#include <common/control_name.hpp>

namespace marble {
namespace {

using keel::Shapes;
using keel::TextRenderer;

constexpr Vec2 SCREEN = SCREEN_SIZE;
constexpr float TOP_ROW = 44;
constexpr float HINT_SECONDS = 7;

void draw_pill(Shapes& shapes, Vec2 center, Vec2 size, float opacity = 1) {
    shapes.rect(
        keel::Rect::centered(center, size),
        {.color = INK.with_alpha(0.78F * opacity), .space = keel::Space::Screen, .corner_radius = 23});
}

void write(TextRenderer& text, Vec2 center, std::string words, float size, Color color = {}) {
    text.draw({.text = std::move(words),
               .size = size,
               .color = color,
               .align = keel::TextAlign::Center,
               .vertical_align = keel::VerticalAlign::Middle,
               .layer = 1},
              center);
}

void draw_status(const Run& run, const Round& round, Shapes& shapes, TextRenderer& text) {
    draw_pill(shapes, {104, TOP_ROW}, {164, 46});
    write(text, {50, TOP_ROW}, "◆", 28, GEM_COLOR);
    write(text, {120, TOP_ROW}, std::to_string(run.gems) + " / " + std::to_string(run.all_gems), 22);

    draw_pill(shapes, {SCREEN.x / 2, TOP_ROW}, {116, 46});
    write(text, {SCREEN.x / 2, TOP_ROW}, common::clock_time(round.ticks_played / keel::TICKS_PER_SECOND), 26);

    draw_pill(shapes, {SCREEN.x - 104, TOP_ROW}, {164, 46});
    for (int marble = 0; marble < MARBLES; ++marble) {
        shapes.circle(
            {SCREEN.x - 160 + 28 * static_cast<float>(marble), TOP_ROW}, 10,
            {.color = Color::hex(0x7fb2ff, marble < run.marbles ? 1 : 0.2F), .space = keel::Space::Screen});
    }
}

void draw_hint(const Run& run, const keel::Rebinder& rebinder, const keel::Actions& actions,
               const keel::Window& window, Shapes& shapes, TextRenderer& text) {
    const float opacity = std::min({3 * run.hint_seconds, 3 * (HINT_SECONDS - run.hint_seconds), 1.0F});
    if (opacity <= 0) return;
    const auto name = [&](const char* action) {
        return common::control_name(rebinder, actions, window, action);
    };
    const std::string roll =
        actions.gamepad() ? "Left stick"
                          : name("forward") + " " + name("left") + " " + name("back") + " " + name("right");
    const std::string look = actions.gamepad() ? "Right stick" : name("look left") + " " + name("look right");

    const Vec2 center{SCREEN.x / 2, SCREEN.y - 58};
    draw_pill(shapes, center, {680, 72}, opacity);
    write(text, center - Vec2{0, 13}, run.hint, 20, GOLD.with_alpha(opacity));
    write(text, center + Vec2{0, 15},
          "Roll: " + roll + "      Brake: " + name("brake") + "      Look: " + look, 15,
          Color::hex(0xc3cbf5, opacity));
}

} // namespace

void setup_hud(World& world) {
    world.system(Phase::Render, draw_status, {.run_if = keel::in_state(Screen::Game)});
    world.system(Phase::Render, draw_hint, {.run_if = common::is_playing});
}

} // namespace marble
