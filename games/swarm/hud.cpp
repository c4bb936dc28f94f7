// The gauges, the score and the banners. They are drawn afresh each frame, so they have no state to keep in
// step.
#include "game.hpp"

namespace swarm {
namespace {

using keel::Rect;
using keel::TextAlign;
using keel::TextLabel;

/// The HUD is laid out on a screen this high, and scaled to the window.
constexpr float HEIGHT = 720;
constexpr float MARGIN = 20;
constexpr Color PLATE = Color::hex(0x080a1c, 0.92F);
constexpr Color FAINT = Color::hex(0x9aa4d0);
constexpr Color GOLD = Color::hex(0xffd24d);
constexpr Color DANGER = Color::hex(0xff5a4d);

/// 12345 is "12,345".
std::string grouped(int number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

std::string clock_time(float seconds) {
    const auto [minutes, rest] = std::div(static_cast<int>(seconds), 60);
    return std::to_string(minutes) + (rest < 10 ? ":0" : ":") + std::to_string(rest);
}

struct Canvas {
    void box(const Rect& rect, Color color, float corner_radius = 12, float thickness = 0) const {
        shapes.rect({rect.position * scale, rect.size * scale}, {.color = color,
                                                                 .thickness = thickness,
                                                                 .space = keel::Space::Screen,
                                                                 .corner_radius = corner_radius * scale});
    }

    void plate(const Rect& rect) const {
        box(rect, PLATE);
        box(rect, Color::hex(0x39428c), 12, 1);
    }

    void write(Vec2 at, TextLabel label, TextAlign align = TextAlign::Center) const {
        label.size *= scale;
        label.outline *= scale;
        label.align = align;
        label.vertical_align = keel::VerticalAlign::Middle;
        label.layer = 1;
        text.draw(std::move(label), at * scale);
    }

    /// A rim of the letters' own colour makes them bold.
    void write_bold(Vec2 at, std::string words, float size, Color color,
                    TextAlign align = TextAlign::Center) const {
        write(at,
              {.text = std::move(words),
               .size = size,
               .color = color,
               .outline = size / 45,
               .outline_color = color},
              align);
    }

    keel::Shapes& shapes;
    keel::TextRenderer& text;
    float scale = 1;
    float width = 0;
};

void draw_gauge(const Canvas& canvas, float y, const char* name, float level, Color color) {
    const Rect track{{MARGIN + 68, y - 5}, {180, 10}};
    canvas.write({MARGIN + 16, y}, {.text = name, .size = 14, .color = FAINT}, TextAlign::Left);
    canvas.box(track, Color::hex(0x262b52));
    if (level > 0) canvas.box({track.position, track.size * Vec2{level, 1}}, color);
}

void draw_status(const Canvas& canvas, const Game& game, const Ship& ship) {
    constexpr Vec2 SIZE{264, 68};
    constexpr float UPPER = MARGIN + 22;
    constexpr float LOWER = MARGIN + 46;
    canvas.plate({Vec2{MARGIN}, SIZE});
    draw_gauge(canvas, UPPER, "HULL", ship.hull, ship.hull < 0.35F ? DANGER : Color::hex(0x6dffa8));
    draw_gauge(canvas, LOWER, "NOVA", ship.charge, SHIP_COLOR.with_alpha(ship.charge < 1 ? 0.45F : 1));

    const float left = canvas.width - MARGIN - SIZE.x;
    canvas.plate({{left, MARGIN}, SIZE});
    canvas.write({left + 16, UPPER}, {.text = clock_time(game.seconds), .size = 14, .color = FAINT},
                 TextAlign::Left);
    canvas.write({left + 16, LOWER},
                 {.text = "BEST " + grouped(std::max(game.best, game.score)), .size = 14, .color = FAINT},
                 TextAlign::Left);
    canvas.write_bold({left + SIZE.x - 16, MARGIN + SIZE.y / 2}, grouped(game.score), 32, GOLD,
                      TextAlign::Right);
}

void draw_banner(const Canvas& canvas, const char* title, Color color, std::string line) {
    const float middle = canvas.width / 2;
    canvas.plate({{-MARGIN, 104}, {canvas.width + 2 * MARGIN, 148}});
    canvas.write_bold({middle, 160}, title, 76, color);
    canvas.write({middle, 222}, {.text = std::move(line), .size = 20});
}

void draw_controls(const Canvas& canvas) {
    constexpr std::array CONTROLS{std::pair{"W A S D", "move"}, std::pair{"Arrows or mouse", "fire"},
                                  std::pair{"Enter", "play"}, std::pair{"Space", "nova"},
                                  std::pair{"Escape", "pause"}};
    const float step = std::min(canvas.width / CONTROLS.size(), 180.0F);
    canvas.plate({{-MARGIN, HEIGHT - 72}, {canvas.width + 2 * MARGIN, 72 + MARGIN}});
    for (float x = canvas.width / 2 - 2 * step; const auto& [keys, action] : CONTROLS) {
        const bool is_next = action == std::string_view("play");
        canvas.write({x, HEIGHT - 47}, {.text = keys, .size = 18, .color = is_next ? GOLD : Color{}});
        canvas.write({x, HEIGHT - 23}, {.text = action, .size = 14, .color = is_next ? GOLD : FAINT});
        x += step;
    }
}

void draw_hud(const Game& game, Query<const Ship> ships, const keel::Window& window, keel::Shapes& shapes,
              keel::TextRenderer& text) {
    const Vec2 screen = glm::max(window.canvas_size(), 1);
    const Canvas canvas{shapes, text, screen.y / HEIGHT, screen.x / screen.y * HEIGHT};
    if (game.mode == Mode::Demo)
        draw_banner(canvas, "S W A R M", SHIP_COLOR, grouped(game.drone_count) + " of them, and one of you");
    else
        draw_status(canvas, game, std::get<0>(*ships.first()));
    if (game.mode == Mode::Over)
        draw_banner(canvas, "GAME OVER", DANGER,
                    "You shot down " + grouped(game.score) + " in " + clock_time(game.seconds));
    if (game.mode != Mode::Playing) draw_controls(canvas);
}

} // namespace

void setup_hud(keel::App& app) {
    keel::setup_text(app);
    app.system(keel::Phase::Render, draw_hud);
}

} // namespace swarm
