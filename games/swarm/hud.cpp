// The camera, and the bars and captions that ride along with it as children of one rig.
#include "art.hpp"
#include "game.hpp"

namespace swarm {
namespace {

constexpr float BAR_WIDTH = 360;
constexpr float TOP = VIEW_HEIGHT / 2;

struct Bar {
    float Ship::* level = nullptr;
};

enum class Line { Score, Title, Hint, Keys };

struct Caption {
    Line line = Line::Score;
    float dot_size = 4;
    std::string shown{};
};

std::string text_of(Line line, const Game& game) {
    if (line == Line::Score) return game.mode == Mode::Demo ? "" : std::to_string(game.score);
    if (game.mode == Mode::Playing) return "";
    if (line == Line::Title) return game.mode == Mode::Demo ? "SWARM" : "GAME OVER";
    if (line == Line::Hint) return "PRESS ENTER";
    if (game.mode == Mode::Over) return "BEST " + std::to_string(game.best);
    return "WASD MOVE - ARROWS OR MOUSE FIRE - SPACE NOVA - P PAUSE";
}

void follow_ship(Query<Transform2D, keel::Camera2D> rigs, Query<const Transform2D, keel::With<Ship>> ships,
                 const keel::InputState& input, float dt) {
    for (auto [transform, camera] : rigs) {
        camera.position = transform.position =
            keel::mix(transform.position, std::get<0>(*ships.first()).position, 8 * dt);
        camera.zoom = static_cast<float>(std::max(input.window_size().y, 1)) / VIEW_HEIGHT;
    }
}

void fill_bars(Query<Sprite, const Bar> bars, Query<const Ship> ships) {
    const auto [ship] = *ships.first();
    for (auto [sprite, bar] : bars) sprite.size.x = BAR_WIDTH * std::max(ship.*bar.level, 0.0F);
}

void write_captions(Query<Sprite, Caption> captions, const Game& game, keel::Assets& assets) {
    for (auto [sprite, caption] : captions) {
        const std::string text = text_of(caption.line, game);
        sprite.visible = !text.empty();
        if (!sprite.visible || std::exchange(caption.shown, text) == text) continue;
        const keel::Image image = lettering(text);
        sprite.size = Vec2{image.width, image.height} * caption.dot_size;
        sprite.texture =
            assets.add("caption " + std::to_string(static_cast<int>(caption.line)), keel::Texture{image});
    }
}

} // namespace

void setup_hud(keel::App& app) {
    keel::World& world = app.world();
    const keel::Parent rig{world.spawn(Transform2D{}, keel::Camera2D{})};

    const auto add_bar = [&](float y, float height, Color color, float Ship::* level) {
        world.spawn(
            rig, Transform2D{.position = {0, y}},
            Sprite{.color = Color::hex(0x04040a, 0.85F), .size = {BAR_WIDTH + 8, height + 8}, .layer = Hud});
        world.spawn(rig, Transform2D{.position = {-BAR_WIDTH / 2, y}},
                    Sprite{.color = color, .size = {0, height}, .layer = Hud, .anchor = {0, 0.5F}},
                    Bar{level});
    };
    add_bar(TOP - 34, 14, Color::hex(0x6dffa8), &Ship::hull);
    add_bar(TOP - 54, 6, Color::hex(0x7df3ff), &Ship::charge);

    const auto add_caption = [&](float y, const Caption& caption) {
        world.spawn(rig, Transform2D{.position = {0, y}}, Sprite{.layer = Hud}, caption);
    };
    add_caption(TOP - 94, {Line::Score, 7});
    add_caption(250, {Line::Title, 20});
    add_caption(-330, {Line::Hint, 7});
    add_caption(-410, {Line::Keys, 4});

    app.system(keel::Phase::PostUpdate, follow_ship);
    app.system(keel::Phase::PostUpdate, fill_bars);
    app.system(keel::Phase::PostUpdate, write_captions);
}

} // namespace swarm
