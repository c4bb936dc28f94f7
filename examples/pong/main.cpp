// Pong against the computer, first to seven. W and S, or Up and Down, move the left paddle. Physics bounces
// the ball, and its events aim the returns and keep the score.
#include <keel/keel.hpp>

using keel::Color;
using keel::Entity;
using keel::Key;
using keel::Vec2;

constexpr Vec2 MIDDLE{400, 300};
constexpr Vec2 PADDLE{14, 96};
constexpr float WALL = 12;
constexpr float BALL_RADIUS = 9;
constexpr float SERVE_SPEED = 400;
constexpr float TOP_SPEED = 1100;
constexpr int WINNING_SCORE = 7;
constexpr Color HUMAN = Color::hex(0x5ce1e6);
constexpr Color COMPUTER = Color::hex(0xff5d73);
constexpr Color LINES = Color::hex(0x2b3048);

struct Ball {};
KEEL_REFLECT(Ball)
struct Goal {};
KEEL_REFLECT(Goal)

struct Paddle {
    bool is_human = false;
    /// From 1 at a hit, back to 0.
    float flash = 0;
};
KEEL_REFLECT(Paddle, is_human, flash)

struct Match {
    int human = 0;
    int computer = 0;
    /// Seconds, while the ball waits in the middle.
    std::optional<float> until_serve = 1.5F;
    /// Radians: towards whoever lost the last point.
    float serve_heading = keel::PI;

    bool is_over() const { return std::max(human, computer) >= WINNING_SCORE; }
};
KEEL_REFLECT(Match, human, computer, until_serve, serve_heading)

using Balls = keel::Query<Entity, const keel::Transform2D, const keel::RigidBody2D, keel::With<Ball>>;

void move_paddles(keel::Query<keel::Transform2D, Paddle> paddles, Balls balls, const keel::InputState& input,
                  float dt) {
    const auto [ball, place, body] = balls.single();
    const float keys = input.key_axis(Key::S, Key::W) + input.key_axis(Key::Down, Key::Up);
    const float target = body.velocity.x > 0 ? place.position.y : MIDDLE.y;
    for (auto [transform, paddle] : paddles) {
        float& y = transform.position.y;
        const float speed = paddle.is_human ? 520 * keel::clamp(keys, -1.0F, 1.0F)
                                            : keel::clamp(8 * (target - y), -320.0F, 320.0F);
        y = keel::clamp(y + speed * dt, WALL + PADDLE.y / 2, 600 - WALL - PADDLE.y / 2);
        paddle.flash = std::max(paddle.flash - 4 * dt, 0.0F);
    }
}

void serve(Match& match, Balls balls, keel::Physics2D& physics, const keel::InputState& input,
           keel::Random& random, float dt) {
    if (match.is_over() && input.is_key_pressed(Key::Space)) match = {};
    if (match.is_over() || !match.until_serve) return;
    *match.until_serve -= dt;
    if (*match.until_serve > 0) return;
    match.until_serve.reset();
    const auto [ball, place, body] = balls.single();
    physics.set_velocity(ball,
                         keel::direction(match.serve_heading + random.uniform(-0.5F, 0.5F)) * SERVE_SPEED);
}

/// The further from the paddle's middle, the steeper the return. Each one is a little faster.
void aim_returns(keel::EventReader<keel::CollisionEvent2D> hits,
                 keel::Query<keel::RigidBody2D, keel::With<Ball>> balls,
                 keel::Query<const keel::Transform2D, Paddle> paddles) {
    for (const keel::CollisionEvent2D& hit : hits) {
        const auto pair = keel::match_collision(hit, balls, paddles);
        if (!pair) continue;
        auto [body] = balls.at(pair->first);
        auto [transform, paddle] = paddles.at(pair->second);
        const Vec2 heading{paddle.is_human ? 1 : -1, (hit.point.y - transform.position.y) / (PADDLE.y / 2)};
        const float speed = keel::clamp(1.07F * keel::length(body.velocity), SERVE_SPEED, TOP_SPEED);
        body.velocity = keel::normalize(heading) * speed;
        paddle.flash = 1;
    }
}

void score(keel::EventReader<keel::CollisionEvent2D> hits, Balls balls, keel::Query<const Goal> goals,
           keel::Physics2D& physics, Match& match) {
    for (const keel::CollisionEvent2D& hit : hits) {
        const auto pair = keel::match_collision(hit, balls, goals);
        if (!pair) continue;
        const bool is_human_goal = hit.point.x < MIDDLE.x;
        ++(is_human_goal ? match.computer : match.human);
        match.until_serve = 1;
        match.serve_heading = is_human_goal ? keel::PI : 0;
        physics.set_position(pair->first, MIDDLE);
        physics.set_velocity(pair->first, {0, 0});
    }
}

void draw_court(keel::Query<Entity, const Paddle> paddles, Balls balls, const Match& match,
                const keel::Renderer2D& renderer, keel::Shapes& shapes) {
    shapes.rect({{0, 0}, {800, WALL}}, {.color = LINES});
    shapes.rect({{0, 600 - WALL}, {800, WALL}}, {.color = LINES});
    for (int dash = 0; dash < 14; ++dash) shapes.rect({{398, 30 + 40 * dash}, {4, 20}}, {.color = LINES});
    for (auto [entity, paddle] : paddles) {
        shapes.rect(
            {renderer.drawn_position(entity) - PADDLE / 2.0F, PADDLE},
            {.color = mix(paddle.is_human ? HUMAN : COMPUTER, Color{}, paddle.flash), .corner_radius = 7});
    }
    if (match.is_over()) return;
    const auto [ball, place, body] = balls.single();
    for (int ghost = 12; ghost >= 0; --ghost) {
        const float age = static_cast<float>(ghost) / 13;
        const Color color = ghost == 0 ? Color{} : Color{1, 1, 1, 0.16F * (1 - age)};
        shapes.circle(renderer.drawn_position(ball) - body.velocity * (0.1F * age),
                      BALL_RADIUS * (1 - age / 2), {.color = color});
    }
}

void draw_score(const Match& match, keel::TextRenderer& text) {
    const auto write = [&](std::string words, Vec2 position, float size, Color color) {
        text.draw({.text = std::move(words), .size = size, .color = color, .align = keel::TextAlign::Center},
                  position);
    };
    write(std::to_string(match.human), {320, 32}, 72, HUMAN);
    write(std::to_string(match.computer), {480, 32}, 72, COMPUTER);
    if (match.is_over()) {
        write(match.human > match.computer ? "You win" : "You lose", {400, 240}, 64, Color{});
        write("Press Space to play again", {400, 330}, 22, Color{});
    } else if (match.human + match.computer == 0) {
        write("W and S to move", {200, 550}, 18, Color::hex(0x69708f));
        write("First to seven", {600, 550}, 18, Color::hex(0x69708f));
    }
}

void build_court(keel::World& world) {
    // Elasticities multiply, so it takes 1 on both sides to keep the ball's speed.
    const auto solid = [&](Vec2 position, const keel::Shape2D& shape, auto... components) {
        world.spawn(keel::Transform2D{.position = position},
                    keel::Collider2D{.shape = shape, .friction = 0, .elasticity = 1}, components...);
    };
    const keel::RigidBody2D kinematic{.type = keel::BodyType::Kinematic};
    solid({400, WALL - 100}, keel::Box2{{1200, 200}});
    solid({400, 700 - WALL}, keel::Box2{{1200, 200}});
    solid({40, 300}, keel::Box2{PADDLE}, kinematic, Paddle{.is_human = true});
    solid({760, 300}, keel::Box2{PADDLE}, kinematic, Paddle{});
    solid(MIDDLE, keel::Circle{BALL_RADIUS}, keel::RigidBody2D{}, Ball{});
    for (const float x : {-140.0F, 940.0F}) {
        world.spawn(keel::Transform2D{.position = {x, 300}},
                    keel::Collider2D{.shape = keel::Box2{{200, 1000}}, .sensor = true}, Goal{});
    }
    world.flush();
}

int main(int argc, char** argv) {
    keel::App app({.title = "Pong", .width = 800, .height = 600, .virtual_resolution = {{800, 600}}}, argc,
                  argv);
    keel::setup_text(app);
    keel::setup_physics_2d(app, {.gravity = {0, 0}});
    app.insert_resource(Match{});
    build_court(app.world());
    app.system(keel::Phase::Update, move_paddles);
    app.system(keel::Phase::Update, serve);
    app.system(keel::Phase::PostUpdate, aim_returns);
    app.system(keel::Phase::PostUpdate, score);
    app.system(keel::Phase::PreRender, draw_court);
    app.system(keel::Phase::PreRender, draw_score);
    return app.run();
}
