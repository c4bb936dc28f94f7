#include "assets/component_checks.hpp"
#include "systems.hpp"

#include <fmt/core.h>

namespace keel {
namespace {

/// `owner` is null for a timer that is not a component.
void check_timer(const Timer& timer, Entity owner) {
    constexpr float SHORTEST_REPEAT = 1e-4F;
    if (timer.seconds >= (timer.repeats ? SHORTEST_REPEAT : 0)) return;
    throw Error(fmt::format("{}: its seconds must be zero or more, and at least {} if it repeats, not {}",
                            owner ? "the Timer of " + to_string(owner) : "a Timer", SHORTEST_REPEAT,
                            timer.seconds));
}

} // namespace

int Timer::advance(float dt) {
    check_timer(*this, NULL_ENTITY);
    if (finished) return 0;
    elapsed += dt;
    if (elapsed + animation::TIME_TOLERANCE < seconds) return 0;
    finished = !repeats;
    if (finished) return 1;
    const double times = std::floor((elapsed + animation::TIME_TOLERANCE) / seconds);
    elapsed -= times * seconds;
    return static_cast<int>(times);
}

float Timer::fraction() const {
    return finished || seconds <= 0 ? 1 : clamp(static_cast<float>(elapsed) / seconds, 0.0F, 1.0F);
}

void animation::setup_timers(World& world) {
    detail::add_component_check<Timer>(world,
                                       [](Entity owner, const Timer& timer) { check_timer(timer, owner); });
    world.system(places::TIMERS, [](Query<Entity, Timer> timers, Commands& commands,
                                    EventWriter<TimerFinished> events, float dt) {
        for (auto [entity, timer] : timers) {
            check_timer(timer, entity);
            const int times = timer.advance(dt);
            for (int i = 0; i < times; ++i) events.emit({entity});
            if (times > 0 && timer.despawns) commands.despawn(entity);
        }
    });
}

} // namespace keel
