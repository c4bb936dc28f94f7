// A small game with no netcode: heroes push a heap of balls about in a box. Tests and benchmarks take it
// online.
#pragma once

#include <keel/keel.hpp>

namespace arena {

struct Hero {
    int player = 0;
};
KEEL_REFLECT(arena::Hero, player)

/// What the ticks have seen of one player.
struct Seen {
    int presses = 0;
    int releases = 0;
    float run = 0;
    keel::Vec2 look{};
    keel::Vec2 cursor{};
};
KEEL_REFLECT(arena::Seen, presses, releases, run, look, cursor)

enum class Urgency : std::uint8_t { Low, High };
KEEL_REFLECT_ENUM(arena::Urgency, Low, High)

/// An event that players inject.
struct Order {
    int player = 0;
    float amount = 0;
    int count = 1;
    std::string note{};
    Urgency urgency = Urgency::Low;

    void keel_check() const {
        if (count < 1 || count > 99) throw keel::Error("an order is for 1 to 99");
    }
};
KEEL_REFLECT(arena::Order, player, amount, count, note, urgency)

struct Tally {
    std::array<Seen, keel::MAX_PLAYERS> seen{};
    /// Such as "+1", "-1", and "~1" for a drop and "*1" for a return.
    std::string comings{};
    std::vector<Order> orders{};
    int luck = 0;
};
KEEL_REFLECT(arena::Tally, seen, comings, orders, luck)

inline void welcome(keel::EventReader<keel::PlayerLeft> leaves, keel::EventReader<keel::PlayerJoined> joins,
                    keel::Query<keel::Entity, const Hero> heroes, Tally& tally, keel::Commands& commands) {
    for (const keel::PlayerLeft& left : leaves) {
        tally.comings += (left.may_return ? '~' : '-') + std::to_string(left.player);
        for (const auto [entity, hero] : heroes)
            if (hero.player == left.player) commands.despawn(entity);
    }
    for (const keel::PlayerJoined& join : joins) {
        tally.comings += (join.is_returning ? '*' : '+') + std::to_string(join.player);
        commands.spawn(Hero{join.player}, keel::Transform2D{{100 * join.player - 350, 400}},
                       keel::RigidBody2D{.mass = 5, .can_sleep = false},
                       keel::Collider2D{.shape = keel::Circle{24}});
    }
}

inline void steer(keel::Query<const Hero, keel::RigidBody2D> heroes, const keel::Actions& actions,
                  Tally& tally) {
    for (auto [hero, body] : heroes) {
        Seen& seen = tally.seen.at(static_cast<std::size_t>(hero.player));
        seen.run = actions.axis("run", hero.player);
        seen.presses += actions.is_pressed("jump", hero.player) ? 1 : 0;
        seen.releases += actions.is_released("jump", hero.player) ? 1 : 0;
        seen.look += actions.mouse_delta(hero.player);
        seen.cursor = actions.mouse_world_position(hero.player);
        body.velocity.x = 240 * seen.run;
        if (actions.is_pressed("jump", hero.player)) body.velocity.y = 300;
    }
}

inline void take_orders(keel::EventReader<Order> orders, Tally& tally) {
    tally.orders.insert(tally.orders.end(), orders.begin(), orders.end());
}

inline void place_order(keel::App& app, const Order& order) {
    app.input().inject(order);
}

inline keel::Bindings bindings() {
    using keel::GamepadTilt;
    using keel::Key;
    return {{"left", {Key::A, GamepadTilt::LeftStickLeft}},
            {"right", {Key::D, GamepadTilt::LeftStickRight}},
            {"down", {Key::S, GamepadTilt::LeftStickDown}},
            {"up", {Key::W, GamepadTilt::LeftStickUp}},
            {"jump", {Key::Space}}};
}

inline keel::Online& setup(keel::App& app, int balls, const keel::OnlineOptions& options = {.players = 4}) {
    keel::setup_physics_2d(app);
    keel::setup_actions(app, {.players = {bindings()}, .axes = {{"run", {"left", "right"}}}});
    app.insert_resource(Tally{});
    app.system(keel::Phase::Update, welcome);
    app.system(keel::Phase::Update, steer);
    app.system(keel::Phase::Update, take_orders);

    keel::World& world = app.world();
    for (const float side : {-1.0F, 1.0F}) {
        world.spawn(keel::Transform2D{{0, 500 + 550 * side}},
                    keel::Collider2D{.shape = keel::Box2{{1100, 100}}});
        world.spawn(keel::Transform2D{{500 * side, 500}}, keel::Collider2D{.shape = keel::Box2{{100, 1200}}});
    }
    for (int ball = 0; ball < balls; ++ball) {
        const int row = ball / 25;
        world.spawn(keel::Transform2D{{ball % 25 * 30 - 370 + row % 2 * 9, 20 + row * 30}},
                    keel::RigidBody2D{}, keel::Collider2D{.shape = keel::Circle{12}});
    }
    return keel::setup_online(app, options);
}

/// Plays as a busy player would. An even seed aims with the mouse and an odd one rolls a stick, in every
/// frame.
class Bot {
public:
    explicit Bot(std::uint64_t seed) : random_{seed}, has_pad_(seed % 2 == 1) {}

    void act(keel::Input& input) {
        turn_ += random_.uniform(0, 0.12F);
        const keel::Vec2 way = keel::direction(turn_);
        if (has_pad_) {
            input.inject(keel::GamepadAxisEvent{0, keel::GamepadAxis::LeftX, way.x});
            input.inject(keel::GamepadAxisEvent{0, keel::GamepadAxis::LeftY, way.y});
        } else {
            const keel::Vec2 cursor = glm::round(way * 200.0F + 300.0F);
            input.inject(keel::MouseMoveEvent{cursor, cursor - std::exchange(cursor_, cursor)});
            hold(input, keel::Key::D, is_right_, way.x > 0);
            hold(input, keel::Key::A, is_left_, way.x <= 0);
        }
        if (!random_.chance(0.1F)) return;
        presses += is_jumping_ ? 0 : 1;
        hold(input, keel::Key::Space, is_jumping_, !is_jumping_);
    }

    int presses = 0;

private:
    static void hold(keel::Input& input, keel::Key key, bool& is_held, bool is_wanted) {
        if (std::exchange(is_held, is_wanted) != is_wanted)
            input.inject(keel::KeyEvent{key, is_wanted ? keel::Action::Press : keel::Action::Release});
    }

    keel::Random random_;
    bool has_pad_;
    float turn_ = 0;
    keel::Vec2 cursor_{};
    bool is_left_ = false;
    bool is_right_ = false;
    bool is_jumping_ = false;
};

} // namespace arena
