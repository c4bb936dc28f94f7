#pragma once

#include "physics/rig.hpp"

namespace rig {

/// A character one metre tall, standing at (x, y).
template <class D>
struct Hero {
    Rig<D>& r;
    Entity entity;

    Hero(Rig<D>& in, bool is_round, float x = 0, float y = 0)
        : r(in),
          entity(r.spawn(
              x, y + 0.51F, typename D::Character{.step_height = 0.2F * D::METRE},
              typename D::Collider{
                  is_round ? D::capsule(0.25F, 1)
                           : D::prism({{-0.25F, -0.5F}, {0.25F, -0.5F}, {0.25F, 0.5F}, {-0.25F, 0.5F}})})) {
        r.tick(10);
    }

    typename D::Character& state() { return *r.world.template get<typename D::Character>(entity); }
    Vec2 feet() { return r.position(entity) - Vec2(0, 0.5F); }
    Vec2 velocity() { return r.metres(state().velocity); }

    /// Takes one tick, and returns how fast it really moved.
    Vec2 motion() {
        const Vec2 before = feet();
        r.tick();
        return (feet() - before) / FIXED_DT;
    }

    /// Returns how many of the ticks it spent in the air.
    int walk(float speed, int ticks) {
        int airborne = 0;
        for (int i = 0; i < ticks; ++i) {
            state().velocity.x = speed * D::METRE;
            r.tick();
            airborne += state().on_ground ? 0 : 1;
        }
        return airborne;
    }
};

/// Runs a test with a square character and with a round one.
template <class D, class Build, class Check>
void with_each_hero(Build build, Check check) {
    for (const bool is_round : {false, true}) {
        SCOPED_TRACE(is_round ? "round" : "square");
        Rig<D> r;
        build(r);
        Hero<D> hero(r, is_round);
        check(hero);
    }
}

} // namespace rig
