// The gauges, the score and the hints. They are drawn afresh each frame, so they have no state to keep in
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
constexpr Vec2 PLATE_SIZE{264, 68};
/// The middles of a plate's two lines.
constexpr float UPPER = MARGIN + 22;
constexpr float LOWER = MARGIN + 46;
constexpr Color TRACK = Color::hex(0x2f3566);
constexpr Color PLATE = Color::hex(0x080a1c, 0.92F);
constexpr Color FAINT = Color::hex(0x9aa4d0);
constexpr Color GOLD = Color::hex(0xffd24d);
constexpr int HINT_SECONDS = 8;

struct Canvas {
    void box(const Rect& rect, Color color, float corner_radius = 4, float thickness = 0) const {
        shapes.rect({rect.position * scale, rect.size * scale}, {.color = color,
                                                                 .thickness = thickness,
                                                                 .space = keel::Space::Screen,
                                                                 .corner_radius = corner_radius * scale});
    }

    void plate(const Rect& rect) const {
        box(rect, PLATE);
        box(rect, Color::hex(0x39428c), 4, 1);
    }

    void write(Vec2 at, TextLabel label, TextAlign align = TextAlign::Center) const {
        label.size *= scale;
        label.outline *= scale;
        label.align = align;
        label.vertical_align = keel::VerticalAlign::Middle;
        label.layer = 1;
        text.draw(label, at * scale);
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
    canvas.box(track, TRACK);
    if (level > 0) canvas.box({track.position, track.size * Vec2{level, 1}}, color);
}

void draw_gauges(const Canvas& canvas, const Ship& ship) {
    canvas.plate({Vec2{MARGIN}, PLATE_SIZE});
    draw_gauge(canvas, UPPER, "HULL", ship.hull, ship.hull < 0.35F ? DANGER_COLOR : Color{});
    draw_gauge(canvas, LOWER, "NOVA", ship.charge, SHIP_COLOR.with_alpha(ship.charge < 1 ? 0.45F : 1));
}

void draw_score(const Canvas& canvas, const Round& round, const common::Best& best) {
    const float left = canvas.width - MARGIN - PLATE_SIZE.x;
    canvas.plate({{left, MARGIN}, PLATE_SIZE});
    const auto note = [&](float y, std::string text) {
        canvas.write({left + 16, y}, {.text = std::move(text), .size = 14, .color = FAINT}, TextAlign::Left);
    };
    note(UPPER, common::clock_time(round.ticks_played / keel::TICKS_PER_SECOND));
    note(LOWER, "BEST " + common::grouped(std::max(best.score.value_or(0), round.score)));
    canvas.write_bold({left + PLATE_SIZE.x - 16, MARGIN + PLATE_SIZE.y / 2}, common::grouped(round.score), 30,
                      GOLD, TextAlign::Right);
}

void draw_beacons(const Canvas& canvas, const Game& game) {
    constexpr float STEP = 36;
    const float left = (canvas.width - STEP * BEACONS) / 2;
    canvas.plate({{left - 10, MARGIN}, {STEP * BEACONS + 20, 44}});
    for (int beacon = 0; beacon < BEACONS; ++beacon) {
        const Vec2 centre{left + STEP * (static_cast<float>(beacon) + 0.5F), UPPER};
        const float lit =
            keel::clamp(static_cast<float>(game.beacons_lit - beacon) + game.beacon_charge, 0.0F, 1.0F);
        canvas.box({centre - 11.0F, Vec2{22}}, beacon <= game.beacons_lit ? BEACON_COLOR : TRACK, 11, 2);
        canvas.box({centre - 7 * lit, Vec2{14 * lit}}, BEACON_COLOR, 7);
    }
}

std::string name_of(const keel::Rebinder& rebinder, const char* action) {
    const std::vector<keel::Control>& controls = rebinder.bindings().at(action);
    return controls.empty() ? "?" : keel::display_name(controls.front());
}

void draw_hints(const Canvas& canvas, const keel::Rebinder& rebinder) {
    const auto name = [&](const char* action) { return name_of(rebinder, action); };
    const float middle = canvas.width / 2;
    canvas.plate({{middle - 280, HEIGHT - 96}, {560, 76}});
    canvas.write(
        {middle, HEIGHT - 71},
        {.text = "Stay inside each green beacon until it is lit", .size = 20, .color = BEACON_COLOR});
    canvas.write({middle, HEIGHT - 42},
                 {.text = "Fly: " + name("up") + " " + name("left") + " " + name("down") + " " +
                          name("right") + "      Fire: " + name("fire") + "      Nova: " + name("nova"),
                  .size = 15,
                  .color = FAINT});
}

/// Keeps the title's words clear of the swarm.
void draw_title_plate(const Canvas& canvas) {
    // The shell puts the menu a share of the way across.
    const float width = 0.18F * canvas.width + 224;
    canvas.box({{}, {width, HEIGHT}}, PLATE, 0);
    canvas.box({{width, 0}, {2, HEIGHT}}, Color::hex(0x39428c), 0);
}

void draw_hud(const Game& game, const Round& round, Query<const Ship> ships, const common::SavedBest& best,
              const keel::Rebinder& rebinder, const keel::Window& window, keel::Shapes& shapes,
              keel::TextRenderer& text) {
    const Vec2 screen = glm::max(window.canvas_size(), 1);
    const Canvas canvas{shapes, text, screen.y / HEIGHT, screen.x / screen.y * HEIGHT};
    if (game.is_demo()) return draw_title_plate(canvas);
    draw_gauges(canvas, ships.single<Ship>());
    draw_beacons(canvas, game);
    draw_score(canvas, round, *best);
    if (is_ship_flying(round) && round.ticks_played < HINT_SECONDS * keel::TICKS_PER_SECOND)
        draw_hints(canvas, rebinder);
}

} // namespace

void setup_hud(keel::App& app) {
    app.system(Phase::Render, draw_hud);
}

} // namespace swarm
