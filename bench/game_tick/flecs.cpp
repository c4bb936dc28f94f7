// Queries are cached, ids are looked up once, and an entity is made straight in its final table. A unit knows
// its one child, since `ChildOf` would make a table for each.
#include "battle.hpp"

#ifdef KEEL_BENCH_FLECS
#include <flecs.h>

#include <vector>
#endif

namespace bench::battle {

#ifdef KEEL_BENCH_FLECS
namespace {

using Id = flecs::entity_t;

struct Above {
    Id id = 0;
};

struct Below {
    Id id = 0;
};

class FlecsBattle final : public Battle {
public:
    explicit FlecsBattle(Number units) {
        for (Number number = 0; number < 4; ++number) {
            unit_tables_[number] = with_kind_of(number, [&]<class K>(K) {
                return std::array{table_of<Transform2D, Velocity, Health, Stats, K>(),
                                  table_of<Transform2D, Velocity, Health, Stats, K, Below>()};
            });
        }
        for (Number number = 0; number < units; ++number) units_.push_back(spawn_unit(number));
        for (Number number = 0; number < units / 5; ++number)
            world_.entity().set(place_of(number)).set(Velocity{}).set(Missile<Id>{.dice = number});
    }

    std::string name() const override {
        return "Flecs " + std::to_string(FLECS_VERSION_MAJOR) + "." + std::to_string(FLECS_VERSION_MINOR);
    }

    void move() override {
        movers_.each([](Transform2D& transform, const Velocity& velocity) { advance(transform, velocity); });
    }

    void look_up_targets() override {
        missiles_.each([&](const Transform2D& transform, Velocity& velocity, Missile<Id>& missile) {
            if (missile.target != 0 && ecs_is_alive(world_, missile.target))
                steer(velocity, transform, *place_at(missile.target));
            else
                retarget<Id>(missile, units_);
        });
    }

    void update_statuses(std::span<const Number> burnt, std::span<const Number> slowed) override {
        update_status(burning_, burnt);
        update_status(slowed_, slowed);
    }

    void replace(std::span<const Number> fallen) override {
        for (const Number number : fallen) {
            const flecs::entity unit(world_, units_[number]);
            if (const auto* child = unit.try_get<Below>()) ecs_delete(world_, child->id);
            unit.destruct();
            units_[number] = spawn_unit(number);
        }
    }

    void aim_turrets() override {
        turrets_.each([&](Turret& turret, const Transform2D& own, const Above& parent) {
            Id above = parent.id;
            aim(turret, compose(own, [&]() -> const Transform2D* {
                    if (above == 0) return nullptr;
                    const auto* next = static_cast<const Above*>(ecs_get_id(world_, above, above_id_));
                    return place_at(std::exchange(above, next ? next->id : 0));
                }));
        });
    }

    std::uint64_t checksum() override {
        auto sum =
            static_cast<std::uint64_t>(burning_.count()) + 3 * static_cast<std::uint64_t>(slowed_.count());
        world_.each([&](const Transform2D& transform) { sum += bits_of(transform.position); });
        world_.each([&](const Turret& turret) { sum += bits_of(turret.muzzle); });
        return sum;
    }

private:
    template <class... Ts>
    flecs::query<Ts...> cached() {
        return world_.query_builder<Ts...>().cached().build();
    }

    template <class... Ts>
    ecs_table_t* table_of() {
        ecs_table_t* table = nullptr;
        ((table = ecs_table_add_id(world_, table, world_.id<Ts>())), ...);
        return table;
    }

    const Transform2D* place_at(Id id) const {
        return static_cast<const Transform2D*>(ecs_get_id(world_, id, place_id_));
    }

    Id spawn_unit(Number number) {
        const flecs::entity unit(world_,
                                 ecs_new_w_table(world_, unit_tables_[number % 4][has_turret(number)]));
        unit.get_mut<Transform2D>() = place_of(number);
        unit.get_mut<Velocity>() = velocity_of(number);
        if (!has_turret(number)) return unit;
        const flecs::entity turret(world_, ecs_new_w_table(world_, turret_table_));
        turret.get_mut<Transform2D>() = mount_of(number);
        turret.get_mut<Above>().id = unit;
        unit.get_mut<Below>().id = turret;
        return unit;
    }

    template <class T>
    void update_status(const flecs::query<T>& statuses, std::span<const Number> struck) {
        ended_.clear();
        statuses.each([&](flecs::entity entity, T& status) {
            if (--status.ticks_left == 0) ended_.push_back(entity);
        });
        for (const Id id : ended_) flecs::entity(world_, id).remove<T>();
        for (const Number number : struck) flecs::entity(world_, units_[number]).set(T{});
    }

    flecs::world world_;
    Id place_id_ = world_.id<Transform2D>();
    Id above_id_ = world_.id<Above>();
    flecs::query<Transform2D, const Velocity> movers_ = cached<Transform2D, const Velocity>();
    flecs::query<const Transform2D, Velocity, Missile<Id>> missiles_ =
        cached<const Transform2D, Velocity, Missile<Id>>();
    flecs::query<Turret, const Transform2D, const Above> turrets_ =
        cached<Turret, const Transform2D, const Above>();
    flecs::query<Burning> burning_ = cached<Burning>();
    flecs::query<Slowed> slowed_ = cached<Slowed>();
    ecs_table_t* turret_table_ = table_of<Transform2D, Turret, Above>();
    /// By kind, without a turret and with one.
    std::array<std::array<ecs_table_t*, 2>, 4> unit_tables_{};
    std::vector<Id> units_;
    std::vector<Id> ended_;
};

} // namespace

std::unique_ptr<Battle> in_flecs(Number units) {
    return std::make_unique<FlecsBattle>(units);
}
#else
std::unique_ptr<Battle> in_flecs(Number /*units*/) {
    return nullptr;
}
#endif

} // namespace bench::battle
