// The swarm. Drones never look at each other: each reads a grid of how crowded the arena is and where it
// is deadly, so each row is independent and `par_each` can run them on every core.
#include "game.hpp"

namespace swarm {
namespace {

constexpr float CELL = 20;
constexpr float RAM_DISTANCE = 20;
constexpr float RAM_DAMAGE = 0.008F;
/// In one tick, so that even the thickest crowd leaves a few seconds to get out.
constexpr float MOST_DAMAGE = 0.005F;
constexpr float SECONDS_TO_DOUBLE_SPEED = 120;
/// The count for which the game is tuned. With more, each drone pushes and hurts less.
constexpr float USUAL_COUNT = 10'000;

class Field {
public:
    struct Cell {
        int drones = 0;
        bool is_deadly = false;
    };

    void clear() { cells_.assign(cells_.size(), {}); }
    Cell& at(Vec2 position) { return cells_[index_of(position)]; }
    const Cell& at(Vec2 position) const { return cells_[index_of(position)]; }

    void burn(Vec2 centre, float radius) {
        const Vec2 low = glm::max(centre - radius, -ARENA);
        const keel::IVec2 steps = (glm::min(centre + radius, ARENA) - low) / CELL + 1.0F;
        for (int y = 0; y <= steps.y; ++y) {
            for (int x = 0; x <= steps.x; ++x) {
                const Vec2 point = low + Vec2{x, y} * CELL;
                if (keel::distance(point, centre) < radius) at(point).is_deadly = true;
            }
        }
    }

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

void spawn_drone(keel::Commands& commands, keel::Random& random, const Game& game, const Art& art,
                 Vec2 position) {
    // The faster a drone is, the hotter and smaller it looks.
    const float heat = random.uniform() * random.uniform();
    const Color color = heat < 0.35F
                            ? keel::mix(Color::hex(0x7a3cf0), Color::hex(0xff3d8b), heat / 0.35F)
                            : keel::mix(Color::hex(0xff3d8b), Color::hex(0xffd24d), (heat - 0.35F) / 0.65F);
    commands.spawn(Transform2D{.position = position},
                   Sprite{.texture = art.drone, .color = color, .size = Vec2{16 - 4 * heat}, .layer = Drones},
                   Drone{.speed = 55 + 130 * heat, .swirl = random.uniform(0.1F, 0.9F)}, game.scope);
}

/// Where a line from the centre meets the wall.
Vec2 on_wall(Vec2 heading) {
    return heading / std::max(std::abs(heading.x), std::abs(heading.y)) * ARENA;
}

void spawn_drones(const Game& game, const Art& art, keel::Random& random, keel::Commands& commands) {
    for (int i = 0; i < game.drone_count; ++i) {
        const Vec2 wall = on_wall(random.direction());
        spawn_drone(commands, random, game, art, wall * random.uniform(0.55F, 1));
    }
}

void survey(Field& field, Query<const Transform2D, With<Drone>> drones,
            Query<const Transform2D, With<Bullet>> bullets, Query<const Transform2D, const Nova> novas) {
    field.clear();
    drones.each([&](const Transform2D& transform) { ++field.at(transform.position).drones; });
    bullets.each([&](const Transform2D& transform) { field.at(transform.position).is_deadly = true; });
    novas.each(
        [&](const Transform2D& transform, const Nova& nova) { field.burn(transform.position, nova.radius); });
}

void chase(Query<Transform2D, Drone> drones, ShipPlace ships, const Field& field, const Game& game,
           const Round& round, float dt) {
    const Vec2 ship = position_of(ships);
    const bool is_over = !is_ship_flying(round);
    const float haste = 1 + static_cast<float>(round.ticks_played) * dt / SECONDS_TO_DOUBLE_SPEED;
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

        if (field.at(transform.position).is_deadly)
            drone.fate = Fate::Shot;
        else if (range < RAM_DISTANCE && !is_over)
            drone.fate = Fate::Rammed;
    });
}

/// It flies away from the ship.
void spawn_spark(keel::Commands& commands, keel::Random& random, const Game& game, const Art& art,
                 Vec2 position, Vec2 ship, Color color) {
    const Vec2 heading =
        keel::normalize_or_zero(keel::normalize_or_zero(position - ship) + random.direction() * 0.4F);
    commands.spawn(Transform2D{.position = position, .rotation = keel::angle_of(heading)},
                   Sprite{.texture = art.bolt, .color = color, .size = {44, 10}, .layer = Effects}, GLOWING,
                   Fleeting{heading * random.uniform(120, 460), 0.35F}, game.scope);
}

void replace_the_fallen(Query<Entity, const Transform2D, const Drone> drones,
                        Query<const Transform2D, Ship> ships, const Game& game, Round& round, const Art& art,
                        keel::Random& random, keel::Commands& commands,
                        keel::EventWriter<Happening> happenings) {
    const Vec2 ship = ships.single<Transform2D>().position;
    const float weight = weight_of_a_drone(game);
    int shot = 0;
    int rammed = 0;
    drones.each([&](Entity entity, const Transform2D& transform, const Drone& drone) {
        if (drone.fate == Fate::Alive) return;
        ++(drone.fate == Fate::Shot ? shot : rammed);
        commands.despawn(entity);
        if (round.outcome != Outcome::Won)
            spawn_drone(commands, random, game, art, on_wall(random.direction()));
        if (random.chance(weight))
            spawn_spark(commands, random, game, art, transform.position, ship,
                        drone.fate == Fate::Shot ? Color::hex(0xff9a3c) : DANGER_COLOR);
    });

    if (is_ship_flying(round)) round.score += shot;
    ships.single<Ship>().hull -= std::min(static_cast<float>(rammed) * RAM_DAMAGE * weight, MOST_DAMAGE);
    if (shot > 0) happenings.emit({Cue::Kill, ship, std::min(static_cast<float>(shot) * weight / 30, 1.0F)});
    if (rammed > 0)
        happenings.emit({Cue::Hurt, ship, std::min(static_cast<float>(rammed) * weight / 2, 1.0F)});
}

} // namespace

void setup_drones(keel::App& app) {
    app.insert_resource(Field{});
    on_any_screen(app, spawn_drones);
    app.system(Phase::Update, survey);
    app.system(Phase::Update, chase);
    app.system(Phase::PostUpdate, replace_the_fallen);
}

} // namespace swarm
