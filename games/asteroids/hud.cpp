#include "hud.hpp"

#include "ship.hpp"

#include <common/control_name.hpp>

namespace asteroids {
namespace {

using keel::TextAlign;

constexpr float MARGIN = 28;
constexpr Color FAINT = Color::hex(0x8f9bc8);

std::string wave_name(int wave) {
    return wave == LAST_WAVE ? "LAST WAVE" : "WAVE " + std::to_string(wave);
}

void draw_score(const common::Round& round, const Run& run, keel::TextRenderer& text, keel::Shapes& shapes) {
    text.draw({.text = common::grouped(round.score), .size = 36}, {MARGIN, 16});
    text.draw(
        {.text = wave_name(std::max(run.wave, 1)), .size = 20, .color = FAINT, .align = TextAlign::Right},
        {FIELD.x - MARGIN, 24});
    for (int life = 0; life < run.lives; ++life) {
        auto icon = SHIP_OUTLINE;
        const Vec2 middle{MARGIN + 10 + 24 * static_cast<float>(life), 80};
        for (Vec2& point : icon) point = middle + keel::rotated(point, -keel::PI / 2) * 0.55F;
        shapes.polygon(icon, {.color = SHIP_COLOR, .thickness = 1.6F, .space = keel::Space::Screen});
    }
}

/// Side by side, in the order of the players.
void draw_shield_energy(Query<const Ship> ships, const keel::Players& players, keel::TextRenderer& text,
                        keel::Shapes& shapes) {
    constexpr Vec2 BAR{180, 6};
    constexpr float SPACING = 204;
    for (const auto [ship] : ships) {
        float middle = (FIELD.x - SPACING * static_cast<float>(players.count() - 1)) / 2;
        for (int before = 0; before < ship.player; ++before) middle += players.has(before) ? SPACING : 0;
        const Vec2 corner{middle - BAR.x / 2, 32};
        const Color color = color_of(ship.player);
        keel::ShapeStyle style{
            .color = color.with_alpha(0.2F), .space = keel::Space::Screen, .corner_radius = 3};
        shapes.rect({corner, BAR}, style);
        style.color = ship.energy < 0.25F ? SAUCER_COLOR : color;
        shapes.rect({corner, BAR * Vec2{ship.energy, 1}}, style);
        text.draw({.text = players.count() > 1 ? players.name_of(ship.player) : "SHIELD",
                   .size = 12,
                   .color = FAINT,
                   .align = TextAlign::Center},
                  {middle, 44});
    }
}

/// In company, while a new ship's shield lasts, so that its pilot finds it.
void name_new_ships(Query<Entity, const Ship> ships, const keel::Players& players, const keel::Online& online,
                    const keel::Renderer2D& renderer, keel::TextRenderer& text) {
    for (const auto [entity, ship] : ships) {
        if (players.count() < 2 || ship.free_shield == 0) continue;
        const bool is_ours = players.is_online && ship.player == online.local_player();
        text.draw({.text = is_ours ? "YOU" : players.name_of(ship.player),
                   .size = 15,
                   .color = color_of(ship.player).with_alpha(std::min(ship.free_shield, 1.0F)),
                   .space = keel::Space::World,
                   .align = TextAlign::Center,
                   .layer = Labels},
                  renderer.drawn_position(entity) + Vec2{0, SHIELD_RADIUS + 26});
    }
}

/// Fades in and out during the lull before a wave.
void announce_wave(const Run& run, keel::TextRenderer& text) {
    if (run.next_wave.elapsed == 0) return;
    const float alpha = std::min(2 * std::sin(keel::PI * run.next_wave.fraction()), 1.0F);
    text.draw({.text = wave_name(run.wave + 1),
               .size = 64,
               .color = Color{}.with_alpha(alpha),
               .align = TextAlign::Center},
              {FIELD.x / 2, 170});
}

/// The keys as the player has bound them, for the first seconds of a round.
void teach_controls(const common::Round& round, const keel::Rebinder& rebinder, const keel::Actions& actions,
                    const keel::Window& window, keel::TextRenderer& text) {
    const float alpha = std::min(8 - static_cast<float>(round.ticks_played) * keel::FIXED_DT, 1.0F);
    if (alpha <= 0) return;
    const auto control = [&](const char* action) {
        return common::control_name(rebinder, actions, window, action);
    };
    const std::string hint = control("left") + " and " + control("right") + " turn    ·    " +
                             control("thrust") + " thrusts    ·    " + control("fire") + " fires    ·    " +
                             control("shield") + " shields";
    text.draw({.text = hint, .size = 17, .color = FAINT.with_alpha(alpha), .align = TextAlign::Center},
              {FIELD.x / 2, FIELD.y - 48});
}

} // namespace

void setup_hud(keel::World& world) {
    world.system(keel::Phase::Render, draw_score, {.run_if = keel::in_state(common::Screen::Game)});
    world.system(keel::Phase::Render, draw_shield_energy);
    world.system(keel::Phase::Render, name_new_ships);
    world.system(keel::Phase::Render, announce_wave, {.run_if = common::is_playing});
    world.system(keel::Phase::Render, teach_controls, {.run_if = common::is_playing});
}

} // namespace asteroids
