// A square that W, A, S and D move.
#include <keel/keel.hpp>

struct Player {
    float speed = 200;
};
KEEL_REFLECT(Player, speed)

void steer(keel::Query<keel::Transform2D, const Player> players, const keel::InputState& input, float dt) {
    using keel::Key;
    const keel::Vec2 heading{input.key_axis(Key::A, Key::D), input.key_axis(Key::S, Key::W)};
    for (auto [transform, player] : players) transform.position += heading * player.speed * dt;
}

int main(int argc, char** argv) {
    keel::App app({.title = "Hello", .width = 800, .height = 600}, argc, argv);
    keel::setup_renderer_2d(app);
    app.world().spawn(keel::Transform2D{.position = {400, 300}}, keel::Sprite{.size = {32, 32}}, Player{});
    app.system(keel::Phase::Update, steer);
    return app.run();
}
