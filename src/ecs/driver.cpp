#include "ecs/ticks.hpp"

#include <keel/ecs/driver.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace keel {
namespace {

/// 144 frames of 1.0 / 144 must add up to 60 ticks despite rounding.
constexpr double TICK_TOLERANCE = 1e-9;

void check_time(std::string_view name, double value) {
    if (!std::isfinite(value) || value < 0)
        throw Error(fmt::format("{} must be a finite number, zero or more, not {}", name, value));
}

bool is_paused(World& world) {
    return world.ensure_resource<Pace>().paused;
}

} // namespace

int FixedStepDriver::step(World& world, double elapsed_seconds, int max_ticks) {
    const Pace pace = world.ensure_resource<Pace>();
    check_time("the elapsed time", elapsed_seconds);
    check_time("Pace::time_scale", pace.time_scale);
    if (!pace.paused)
        due_ += std::min<double>(elapsed_seconds * TICKS_PER_SECOND * pace.time_scale, MAX_TICKS_PER_FRAME);

    // Whole ticks that do not run now, through a pause, the limit or an error, are dropped.
    const double whole = std::floor(due_ + TICK_TOLERANCE);
    due_ = std::max(due_ - whole, 0.0);
    const int ticks = simulate(world, std::min({static_cast<int>(whole), max_ticks, MAX_TICKS_PER_FRAME}));
    // A paused picture shows the world as it is, so that edits appear where they are made.
    render(world, is_paused(world) ? 1 : due_, elapsed_seconds);
    return ticks;
}

int FixedStepDriver::step_once(World& world) {
    due_ = 0;
    const int ticks = simulate(world, 1);
    render(world, 1, FIXED_DT);
    return ticks;
}

int FixedStepDriver::simulate(World& world, int ticks) const {
    world.state_->check_idle("a frame cannot be started");
    world.ensure_resource<RenderState>();
    int done = 0;
    for (; done < ticks && !is_paused(world); ++done) {
        if (tick_)
            tick_();
        else
            detail::Ticks::run(world);
    }
    if (is_paused(world)) world.state_->events.skip_tick();
    return done;
}

void FixedStepDriver::render(World& world, double alpha, double elapsed_seconds) {
    const auto dt = static_cast<float>(elapsed_seconds);
    world.ensure_resource<RenderState>() = {.alpha = static_cast<float>(alpha), .frame_dt = dt};
    world.scheduler().tick_render(world, dt);
}

} // namespace keel
