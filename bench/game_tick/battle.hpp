// A tick shaped like a game's: the components and rules that every library's version shares.
#pragma once

#include <keel/ecs/phase.hpp>
#include <keel/transform/transform.hpp>

#include <array>
#include <bit>
#include <memory>
#include <span>
#include <string>

namespace bench::battle {

using keel::Transform2D;
using keel::Vec2;

/// Each unit is one of four.
template <int N>
struct Kind {};

struct Velocity {
    Vec2 value{};
};

struct Health {
    float points = 100;
};

struct Stats {
    std::array<float, 16> values{};
};

template <int Ticks>
struct Status {
    int ticks_left = Ticks;
    float strength = 1;
};
using Burning = Status<10>;
using Slowed = Status<15>;

template <class Handle>
struct Missile {
    Handle target{};
    /// Picks the next target when that one has died.
    std::uint32_t dice = 0;
};

/// The child of a unit. It aims along its world matrix.
struct Turret {
    Vec2 muzzle{};
};

/// Units have numbers, which their replacements inherit.
using Number = std::uint32_t;

inline Transform2D place_of(Number number) {
    return {.position = {number % 1000, number / 1000}, .rotation = static_cast<float>(number % 61) / 10};
}

inline Velocity velocity_of(Number number) {
    return {{number % 7, number % 5}};
}

inline Transform2D mount_of(Number number) {
    return {.position = {4, 1}, .rotation = static_cast<float>(number % 31 + 1) / 10};
}

inline bool has_turret(Number number) {
    return number / 4 % 4 == 0;
}

/// Calls `visit` with the unit's Kind.
template <class Visitor>
auto with_kind_of(Number number, Visitor visit) {
    switch (number % 4) {
    case 0: return visit(Kind<0>{});
    case 1: return visit(Kind<1>{});
    case 2: return visit(Kind<2>{});
    default: return visit(Kind<3>{});
    }
}

inline void advance(Transform2D& transform, const Velocity& velocity) {
    transform.position += velocity.value * keel::FIXED_DT;
}

template <class Handle>
void retarget(Missile<Handle>& missile, std::span<const Handle> units) {
    missile.dice = missile.dice * 1'664'525 + 1'013'904'223;
    missile.target = units[std::uint64_t{missile.dice} * units.size() >> 32];
}

inline void steer(Velocity& velocity, const Transform2D& own, const Transform2D& target) {
    velocity.value = (target.position - own.position) * 0.5F;
}

inline void aim(Turret& turret, const keel::Mat4& in_world) {
    turret.muzzle = Vec2(in_world[3]) + Vec2(in_world[0]) * 8.0F;
}

/// What the peers have in place of `keel::world_matrix`. It stays in 2D, which is faster than a product of
/// `keel::to_matrix`, and gives the same numbers. `step_up` moves to the parent and gives its transform, or
/// null at the root.
template <class StepUp>
keel::Mat4 compose(const Transform2D& own, StepUp step_up) {
    const Vec2 own_turn = keel::direction(own.rotation);
    Vec2 x = own_turn * own.scale.x;
    Vec2 y = Vec2(-own_turn.y, own_turn.x) * own.scale.y;
    Vec2 origin = own.position;
    while (const Transform2D* parent = step_up()) {
        const Vec2 turn = keel::direction(parent->rotation);
        const Vec2 right = turn * parent->scale.x;
        const Vec2 up = Vec2(-turn.y, turn.x) * parent->scale.y;
        x = right * x.x + up * x.y;
        y = right * y.x + up * y.y;
        origin = right * origin.x + up * origin.y + parent->position;
    }
    return {keel::Vec4(x, 0, 0), keel::Vec4(y, 0, 0), keel::Vec4(0, 0, 1, 0), keel::Vec4(origin, 0, 1)};
}

inline std::uint64_t bits_of(Vec2 point) {
    return std::bit_cast<std::uint64_t>(point);
}

/// One library's world, with a fifth as many missiles as units. The calls are the parts of a tick.
class Battle {
public:
    Battle() = default;
    Battle(const Battle&) = delete;
    Battle& operator=(const Battle&) = delete;
    virtual ~Battle() = default;

    virtual std::string name() const = 0;
    virtual void move() = 0;
    virtual void look_up_targets() = 0;
    /// Counts every status down, removes those that end, and adds one to each of these units.
    virtual void update_statuses(std::span<const Number> burnt, std::span<const Number> slowed) = 0;
    virtual void replace(std::span<const Number> fallen) = 0;
    virtual void aim_turrets() = 0;
    /// Of positions, muzzles and statuses.
    virtual std::uint64_t checksum() = 0;
};

// A peer that is not installed gives null.
std::unique_ptr<Battle> in_keel(Number units);
std::unique_ptr<Battle> in_entt_with_views(Number units);
std::unique_ptr<Battle> in_entt_with_groups(Number units);
std::unique_ptr<Battle> in_flecs(Number units);

} // namespace bench::battle
