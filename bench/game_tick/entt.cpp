// It holds every pool, which spares EnTT a lookup for each call. A unit knows its one child, so there is no
// list of children to keep. Groups iterate faster than views, and cost more at a birth or a death.
#include "battle.hpp"

#ifdef KEEL_BENCH_ENTT
#include <entt/entity/registry.hpp>

#include <vector>
#endif

namespace bench::battle {

#ifdef KEEL_BENCH_ENTT
namespace {

using entt::entity;

struct Parent {
    entity id = entt::null;
};

struct Child {
    entity id = entt::null;
};

template <bool HasGroups>
class EnttBattle final : public Battle {
public:
    explicit EnttBattle(Number units) {
        if constexpr (HasGroups) {
            static_cast<void>(registry_.group<Transform2D, Velocity>());
            static_cast<void>(registry_.group<Turret, Parent>());
        }
        for (Number number = 0; number < units; ++number) units_.push_back(spawn_unit(number));
        for (Number number = 0; number < units / 5; ++number) {
            const entity missile = registry_.create();
            pool<Transform2D>().emplace(missile, place_of(number));
            pool<Velocity>().emplace(missile);
            pool<Missile<entity>>().emplace(missile, entity{entt::null}, number);
        }
    }

    std::string name() const override {
        return "EnTT " + std::to_string(ENTT_VERSION_MAJOR) + "." + std::to_string(ENTT_VERSION_MINOR) +
               (HasGroups ? " groups" : " views");
    }

    void move() override {
        all<Transform2D, Velocity>().each(
            [](Transform2D& transform, const Velocity& velocity) { advance(transform, velocity); });
    }

    void look_up_targets() override {
        auto& places = pool<Transform2D>();
        auto& velocities = pool<Velocity>();
        for (auto [id, missile] : pool<Missile<entity>>().each()) {
            if (places.contains(missile.target))
                steer(velocities.get(id), places.get(id), places.get(missile.target));
            else
                retarget<entity>(missile, units_);
        }
    }

    void update_statuses(std::span<const Number> burnt, std::span<const Number> slowed) override {
        update_status<Burning>(burnt);
        update_status<Slowed>(slowed);
    }

    void replace(std::span<const Number> fallen) override {
        for (const Number number : fallen) {
            const entity unit = units_[number];
            if (pool<Child>().contains(unit)) registry_.destroy(pool<Child>().get(unit).id);
            registry_.destroy(unit);
            units_[number] = spawn_unit(number);
        }
    }

    void aim_turrets() override {
        auto& places = pool<Transform2D>();
        auto& parents = pool<Parent>();
        all<Turret, Parent>().each([&](entity id, Turret& turret, const Parent& parent) {
            entity above = parent.id;
            aim(turret, compose(places.get(id), [&]() -> const Transform2D* {
                    if (above == entt::null) return nullptr;
                    const entity at = above;
                    above = parents.contains(at) ? parents.get(at).id : entt::null;
                    return &places.get(at);
                }));
        });
    }

    std::uint64_t checksum() override {
        std::uint64_t sum = pool<Burning>().size() + 3 * pool<Slowed>().size();
        for (const Transform2D& transform : pool<Transform2D>()) sum += bits_of(transform.position);
        for (const Turret& turret : pool<Turret>()) sum += bits_of(turret.muzzle);
        return sum;
    }

private:
    template <class... Ts>
    static auto pools_of(entt::registry& registry) {
        return std::tie(registry.storage<Ts>()...);
    }
    static auto all_pools(entt::registry& registry) {
        return pools_of<Transform2D, Velocity, Health, Stats, Kind<0>, Kind<1>, Kind<2>, Kind<3>, Burning,
                        Slowed, Missile<entity>, Turret, Parent, Child>(registry);
    }

    template <class T>
    entt::storage_for_t<T>& pool() {
        return std::get<entt::storage_for_t<T>&>(pools_);
    }

    template <class... Ts>
    auto all() {
        if constexpr (HasGroups)
            return registry_.group<Ts...>();
        else
            return entt::basic_view{pool<Ts>()...};
    }

    entity spawn_unit(Number number) {
        const entity unit = registry_.create();
        pool<Transform2D>().emplace(unit, place_of(number));
        pool<Velocity>().emplace(unit, velocity_of(number));
        pool<Health>().emplace(unit);
        pool<Stats>().emplace(unit);
        with_kind_of(number, [&]<class K>(K) { pool<K>().emplace(unit); });
        if (!has_turret(number)) return unit;
        const entity turret = registry_.create();
        pool<Transform2D>().emplace(turret, mount_of(number));
        pool<Turret>().emplace(turret);
        pool<Parent>().emplace(turret, unit);
        pool<Child>().emplace(unit, turret);
        return unit;
    }

    template <class T>
    void update_status(std::span<const Number> struck) {
        auto& statuses = pool<T>();
        for (auto [id, status] : statuses.each())
            if (--status.ticks_left == 0) statuses.erase(id);
        for (const Number number : struck) {
            if (statuses.contains(units_[number]))
                statuses.get(units_[number]) = {};
            else
                statuses.emplace(units_[number]);
        }
    }

    entt::registry registry_;
    decltype(all_pools(std::declval<entt::registry&>())) pools_ = all_pools(registry_);
    std::vector<entity> units_;
};

} // namespace

std::unique_ptr<Battle> in_entt_with_views(Number units) {
    return std::make_unique<EnttBattle<false>>(units);
}

std::unique_ptr<Battle> in_entt_with_groups(Number units) {
    return std::make_unique<EnttBattle<true>>(units);
}
#else
std::unique_ptr<Battle> in_entt_with_views(Number /*units*/) {
    return nullptr;
}

std::unique_ptr<Battle> in_entt_with_groups(Number /*units*/) {
    return nullptr;
}
#endif

} // namespace bench::battle
