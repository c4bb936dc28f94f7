// The swarm. Drones never look at each other: each reads a grid of how crowded the arena is and where the
// bullets are, so each row is independent and `par_each` can run them on every core.
#include "art.hpp"
#include "game.hpp"

namespace swarm {
namespace {

constexpr float CELL = 20;
constexpr float RAM_DISTANCE = 20;
constexpr float RAM_DAMAGE = 0.012F;
/// The count for which the game is tuned. With more, each drone pushes and hurts less.
constexpr float USUAL_COUNT = 10'000;

class Field {
public:
    struct Cell {
        int drones = 0;
        bool has_bullet = false;
    };

    void clear() { cells_.assign(cells_.size(), {}); }
    Cell& at(Vec2 position) { return cells_[index_of(position)]; }
    const Cell& at(Vec2 position) const { return cells_[index_of(position)]; }

    /// Towards the emptier neighbours, and longer the greater the difference.
    Vec2 pressure_at(Vec2 position) const {
        const std::size_t here = index_of(position);
        return {cells_[here - 1].drones - cells_[here + 1].drones,
                cells_[here - COLUMNS].drones - cells_[here + COLUMNS].drones};
    }

private:
    // A border of one cell gives every cell in the arena four neighbours.
    static constexpr auto COLUMNS = static_cast<std::size_t>(2 * ARENA.x / CELL) + 3;
    static constexpr auto ROWS = static_cast<std::size_t>(2 * ARENA.y / CELL) + 3;

    static std::size_t index_of(Vec2 position) {
        const Vec2 cell = (keel::clamp(position, -ARENA, ARENA) + ARENA) / CELL + 1.0F;
        return static_cast<std::size_t>(cell.y) * COLUMNS + static_cast<std::size_t>(cell.x);
    }

    std::vector<Cell> cells_ = std::vector<Cell>(COLUMNS * ROWS);
};

float weight_of_a_drone(const Game& game) {
    return USUAL_COUNT / std::max(static_cast<float>(game.drone_count), USUAL_COUNT);
}

void spawn_drone(keel::Commands& commands, keel::Random& random, const Art& art, Vec2 position) {
    // The faster a drone is, the hotter and smaller it looks.
    const float heat = random.uniform() * random.uniform();
    const Color color = heat < 0.35F
                            ? keel::mix(Color::hex(0x7a3cf0), Color::hex(0xff3d8b), heat / 0.35F)
                            : keel::mix(Color::hex(0xff3d8b), Color::hex(0xffd24d), (heat - 0.35F) / 0.65F);
    commands.spawn(Transform2D{.position = position},
                   Sprite{.texture = art.drone, .color = color, .size = Vec2{16 - 4 * heat}, .layer = Drones},
                   Drone{.speed = 55 + 130 * heat, .swirl = random.uniform(0.1F, 0.9F)});
}

/// Where a line from the centre meets the wall.
Vec2 on_wall(Vec2 heading) {
    return heading / std::max(std::abs(heading.x), std::abs(heading.y)) * ARENA;
}

void reset_drones(keel::EventReader<NewRound> rounds, Query<Entity, keel::With<Drone>> drones,
                  const Game& game, const Art& art, keel::Random& random, keel::Commands& commands) {
    if (rounds.empty()) return;
    for (const Entity drone : drones) commands.despawn(drone);
    for (int i = 0; i < game.drone_count; ++i) {
        const Vec2 wall = on_wall(random.direction());
        spawn_drone(commands, random, art, wall * random.uniform(0.5F, 1));
    }
}

void survey(Field& field, Query<const Transform2D, keel::With<Drone>> drones,
            Query<const Transform2D, keel::With<Bullet>> bullets) {
    field.clear();
    drones.each([&](const Transform2D& transform) { ++field.at(transform.position).drones; });
    bullets.each([&](const Transform2D& transform) { field.at(transform.position).has_bullet = true; });
}

void chase(Query<Transform2D, Drone> drones, Query<const Transform2D, keel::With<Ship>> ships,
           Query<const Transform2D, const Nova> novas, const Field& field, const Game& game, float dt) {
    const Vec2 ship = std::get<0>(*ships.first()).position;
    const auto nova = novas.first();
    const Vec2 blast = nova ? std::get<0>(*nova).position : Vec2{};
    const float blast_radius = nova ? std::get<1>(*nova).radius : 0;
    const bool is_over = game.mode == Mode::Over;
    const float haste = game.mode == Mode::Playing ? 1 + game.seconds / 60 : 1;
    const float push = 26 * weight_of_a_drone(game);

    drones.par_each([=, &field](Transform2D& transform, Drone& drone) {
        const float range = keel::distance(ship, transform.position);
        const Vec2 inward = keel::normalize_or_zero(ship - transform.position);
        // With the ship gone, they circle the wreck.
        const Vec2 heading = inward * (is_over ? std::min(range / 420 - 1, 1.0F) : 1) +
                             Vec2{-inward.y, inward.x} * drone.swirl;
        const Vec2 wanted = heading * drone.speed * haste + field.pressure_at(transform.position) * push;
        drone.velocity = keel::mix(drone.velocity, wanted, 3 * dt);
        transform.position = keel::clamp(transform.position + drone.velocity * dt, -ARENA, ARENA);
        transform.rotation = keel::angle_of(drone.velocity);

        if (field.at(transform.position).has_bullet ||
            keel::distance(blast, transform.position) < blast_radius)
            drone.fate = Fate::Shot;
        else if (range < RAM_DISTANCE && !is_over)
            drone.fate = Fate::Rammed;
    });
}

void replace_the_fallen(Query<Entity, const Transform2D, const Drone> drones,
                        Query<const Transform2D, Ship> ships, Game& game, const Art& art,
                        keel::Random& random, keel::Commands& commands) {
    const Vec2 ship_position = std::get<0>(*ships.first()).position;
    Ship& ship = std::get<1>(*ships.first());
    const float weight = weight_of_a_drone(game);
    drones.each([&](Entity entity, const Transform2D& transform, const Drone& drone) {
        if (drone.fate == Fate::Alive) return;
        if (drone.fate == Fate::Rammed)
            ship.hull -= RAM_DAMAGE * weight;
        else if (game.mode != Mode::Over)
            ++game.score;

        commands.despawn(entity);
        spawn_drone(commands, random, art, on_wall(random.direction()));
        if (!random.chance(weight)) return;
        const Color color = Color::hex(drone.fate == Fate::Shot ? 0xff9a3c : 0xff4030);
        const Vec2 heading = keel::normalize_or_zero(
            keel::normalize_or_zero(transform.position - ship_position) + random.direction() * 0.3F);
        commands.spawn(Transform2D{.position = transform.position, .rotation = keel::angle_of(heading)},
                       Sprite{.texture = art.glow, .color = color, .size = {44, 6}, .layer = Effects},
                       GLOWING, Fleeting{heading * random.uniform(160, 520), 0.35F});
    });
}

} // namespace

void setup_drones(keel::App& app) {
    app.insert_resource(Field{});
    app.system(keel::Phase::Update, survey);
    app.system(keel::Phase::Update, chase);
    // Drones that a new round is about to remove must not be replaced as well.
    app.system(keel::Phase::PostUpdate, replace_the_fallen,
               {.run_if = [](keel::EventReader<NewRound> rounds) { return rounds.empty(); }});
    app.system(keel::Phase::PostUpdate, reset_drones);
}

} // namespace swarm
