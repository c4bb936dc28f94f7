// Hearts, berries, the score, and the curtain between levels.
#include "game.hpp"

namespace platformer {
namespace {

using keel::TextAlign;

constexpr Vec2 SCREEN = SCREEN_SIZE;
constexpr float MARGIN = 20;
constexpr float ICON = 48;
constexpr float FADE_SECONDS = 0.4F;

/// Of things.png.
constexpr keel::Rect BERRY{{0, 0}, {16, 16}};
constexpr keel::Rect HEART{{64, 16}, {16, 16}};
constexpr keel::Rect LOST_HEART{{80, 16}, {16, 16}};

/// A resource.
struct HudArt {
    keel::Handle<keel::Texture> things{};
};

void write(keel::TextRenderer& text, std::string words, Vec2 at, float size, TextAlign align,
           float alpha = 1) {
    text.draw({.text = std::move(words),
               .size = size,
               .color = CREAM.with_alpha(alpha),
               .align = align,
               .vertical_align = keel::VerticalAlign::Middle,
               .outline = size / 9,
               .outline_color = INK.with_alpha(alpha)},
              at);
}

void draw_status(Query<const Fox> foxes, const Journey& journey, const HudArt& art, keel::Shapes& shapes,
                 keel::TextRenderer& text) {
    const auto icon = [&](const keel::Rect& region, float x, float y) {
        shapes.picture({{x, y}, Vec2{ICON}}, art.things, region, {.space = keel::Space::Screen});
    };
    for (const auto [fox] : foxes) {
        for (int heart = 0; heart < MAX_HEARTS; ++heart)
            icon(heart < fox.hearts ? HEART : LOST_HEART, MARGIN + 45 * static_cast<float>(heart), 6);
    }
    constexpr float LINE = 38;
    icon(BERRY, MARGIN + 165, 12);
    write(text, std::to_string(journey.now.berries), {MARGIN + 215, LINE}, 30, TextAlign::Left);
    write(text, common::grouped(journey.now.score), {SCREEN.x - MARGIN - 8, LINE}, 30, TextAlign::Right);
}

void draw_curtain(Query<const Level> levels, const Journey& journey, keel::Shapes& shapes,
                  keel::TextRenderer& text) {
    constexpr float TITLE_SECONDS = 2.5F;
    const auto share = [](float seconds) { return std::clamp(seconds / FADE_SECONDS, 0.0F, 1.0F); };
    const bool is_last = journey.now.level + 1 == LEVELS.size();
    for (const auto [level] : levels) {
        if (const float alpha = share(TITLE_SECONDS - level.seconds); alpha > 0)
            write(text, level.title, {SCREEN.x / 2, 150}, 56, TextAlign::Center, alpha);
        const float to_end = is_last ? FADE_SECONDS : level.seconds_left.value_or(FADE_SECONDS);
        if (const float dark = 1 - share(std::min(level.seconds, to_end)); dark > 0)
            shapes.rect({{}, SCREEN},
                        {.color = INK.with_alpha(dark), .layer = 1, .space = keel::Space::Screen});
    }
}

} // namespace

void setup_hud(World& world) {
    world.insert_resource(HudArt{world.resource<keel::Assets>().load<keel::Texture>("things.png")});
    world.system(Phase::Render, draw_status, {.run_if = keel::in_state(Screen::Game)});
    world.system(Phase::Render, draw_curtain, {.run_if = common::is_playing});
}

} // namespace platformer
