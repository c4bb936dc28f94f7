// As the manual would have it written. Each part ends with a flush, so that it pays for its own commands.
#include "battle.hpp"

#include <keel/ecs.hpp>
#include <keel/transform/hierarchy.hpp>

namespace bench::battle {
namespace {

using keel::Entity;

class KeelBattle final : public Battle {
public:
    explicit KeelBattle(Number units) {
        world_.set_threads(1);
        for (Number number = 0; number < units; ++number) units_.push_back(spawn_unit(number));
        for (Number number = 0; number < units / 5; ++number)
            world_.spawn(place_of(number), Velocity{}, Missile<Entity>{.dice = number});
        world_.flush();
    }

    std::string name() const override { return "Keel"; }

    void move() override {
        world_.query<Transform2D, const Velocity>().each(
            [](Transform2D& transform, const Velocity& velocity) { advance(transform, velocity); });
    }

    void look_up_targets() override {
        const auto places = world_.query<const Transform2D>();
        world_.query<const Transform2D, Velocity, Missile<Entity>>().each(
            [&](const Transform2D& transform, Velocity& velocity, Missile<Entity>& missile) {
                if (const auto target = places.get(missile.target))
                    steer(velocity, transform, std::get<0>(*target));
                else
                    retarget<Entity>(missile, units_);
            });
    }

    void update_statuses(std::span<const Number> burnt, std::span<const Number> slowed) override {
        update_status<Burning>(burnt);
        update_status<Slowed>(slowed);
        world_.flush();
    }

    void replace(std::span<const Number> fallen) override {
        for (const Number number : fallen) {
            world_.despawn(units_[number]);
            units_[number] = spawn_unit(number);
        }
        // The flush, and all else that a tick costs.
        world_.tick();
    }

    void aim_turrets() override {
        world_.query<Entity, Turret>().each(
            [&](Entity entity, Turret& turret) { aim(turret, keel::world_matrix(world_, entity)); });
    }

    std::uint64_t checksum() override {
        std::uint64_t sum = world_.query<const Burning>().count() + 3 * world_.query<const Slowed>().count();
        for (const auto [transform] : world_.query<const Transform2D>()) sum += bits_of(transform.position);
        for (const auto [turret] : world_.query<const Turret>()) sum += bits_of(turret.muzzle);
        return sum;
    }

private:
    Entity spawn_unit(Number number) {
        const Entity unit = with_kind_of(number, [&](auto kind) {
            return world_.spawn(place_of(number), velocity_of(number), Health{}, Stats{}, kind);
        });
        if (has_turret(number)) world_.spawn(mount_of(number), Turret{}, keel::Parent{unit});
        return unit;
    }

    template <class T>
    void update_status(std::span<const Number> struck) {
        world_.query<Entity, T>().each([&](Entity entity, T& status) {
            if (--status.ticks_left == 0) world_.remove_component<T>(entity);
        });
        for (const Number number : struck) world_.add_component(units_[number], T{});
    }

    keel::World world_;
    std::vector<Entity> units_;
};

} // namespace

std::unique_ptr<Battle> in_keel(Number units) {
    return std::make_unique<KeelBattle>(units);
}

} // namespace bench::battle
