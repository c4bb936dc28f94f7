#pragma once

#include <keel/ecs/entity.hpp>
#include <keel/ecs/type_info.hpp>

namespace keel {

/// As a component it advances each tick and emits TimerFinished. As a field of your own, call `advance`.
struct Timer {
    float seconds = 1;
    bool repeats = false;
    /// As a component: despawns the entity when it finishes.
    bool despawns = false;
    double elapsed = 0;
    bool finished = false;

    /// How many times it went off, which only a repeating timer shorter than `dt` makes more than one.
    int advance(float dt);
    /// From 0 to 1.
    float fraction() const;
    void restart() { *this = {seconds, repeats, despawns}; }
};
KEEL_REFLECT(keel::Timer, seconds, repeats, despawns, elapsed, finished)
KEEL_NEEDS(Timer, keel::setup_animation)

struct TimerFinished {
    Entity entity{};
};
KEEL_REFLECT(keel::TimerFinished, entity)

} // namespace keel
