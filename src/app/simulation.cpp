#include "app/recorder.hpp"
#include "app/save_loader.hpp"
#include "assets/registry.hpp"
#include "ecs/running_world.hpp"
#include "ecs/scope_exit.hpp"
#include "ecs/ticks.hpp"
#include "replayer.hpp"
#include "scene/image_reader.hpp"

#include <keel/app/rollback.hpp>
#include <keel/ecs/driver.hpp>
#include <keel/input/input.hpp>
#include <keel/scene/world_image.hpp>

#include <fmt/core.h>

namespace keel {

Simulation::Simulation(World& world) : world_(world) {
    // Recorded hashes are of the world before the game's own hooks.
    world.on_tick_end([this](World&) { end_tick(); });
    world.on_restore([this](World& restored) {
        if (!running_ && !restored.is_repeating()) report_outside_change();
    });
}

const TickInput& Simulation::take_input() {
    // All but the memory of the first player's lists.
    taken_ = {.players = std::move(taken_.players)};
    taken_.players.resize(1);
    // Also in a replay, which has no use for it, since the inbox would otherwise grow.
    world_->resource<Input>().take(taken_.players.front());
    if (step_ < replay_steps())
        world_->resource<Replayer>().read(step_ + 1, taken_);
    else
        taken_.loads = world_->resource<Assets>().registry().count_finished_loads();
    return taken_;
}

std::uint64_t Simulation::replay_steps() const {
    const auto* replayer = world_->get_resource<Replayer>();
    return replayer ? replayer->ticks() : 0;
}

void Simulation::advance() {
    const TickInput& input = take_input();
    if (driver_)
        driver_(input);
    else
        tick(input);
}

bool Simulation::has_unconfirmed_ticks() const {
    return rollback_ && rollback_->confirmed() < step_;
}

void Simulation::load_saves(const TickInput& input) {
    const auto* loader = world_->get_resource<detail::SaveLoader>();
    for (const auto& file : input.saves) {
        try {
            if (!loader) throw Error("this game does not call keel::setup_save_games");
            loader->load(*file);
        } catch (const Error& error) {
            throw Error(
                fmt::format("the saved game before tick {} cannot be loaded: {}", step_ + 1, error.what()));
        }
    }
}

void Simulation::rebuild() {
    world_->flush();
    Snapshot snapshot;
    try {
        rebuild_ = {.image = save_world_image(world_)};
        snapshot = world_image::read_snapshot(world_, rebuild_.image);
    } catch (const Error& error) {
        rebuild_ = {.error = error.what()};
        return;
    }
    // As in a rollback, sounds, menus and trails go on undisturbed.
    detail::Ticks::rewind(world_, snapshot);
}

void Simulation::begin_tick(const TickInput& input, TickKind kind) {
    if (kind == TickKind::Final && has_unconfirmed_ticks())
        throw Error("a Final tick cannot follow unconfirmed ones: confirm them, or hand the Rollback App's "
                    "ticks with set_driver");
    world_->resource<Input>().give(input);
    world_->resource<Assets>().registry().dictate_arrivals(
        input.is_online ? std::numeric_limits<std::size_t>::max() : input.loads);
    is_tick_open_ = true;
    ++step_;
}

void Simulation::tick(const TickInput& input, TickKind kind) {
    World& world = world_;
    if (running_ || world.is_rendering())
        throw Error("a tick cannot be started inside a tick or a render phase");
    if (!input.saves.empty()) load_saves(input);
    if (input.image) load_world_image(world, *input.image);
    if (input.rebuilds) rebuild();
    const Pace pace = world.ensure_resource<Pace>();
    begin_tick(input, kind);
    running_ = kind;
    try {
        const detail::RunningWorld running(&world);
        const detail::ScopeExit end([&] {
            running_.reset();
            world.resource<Input>().take_back();
            // The player may have ended a pause since the tick first began it.
            if (auto* now = world.get_resource<Pace>(); now && kind == TickKind::Repeat) *now = pace;
        });
        if (auto* recorder = world.get_resource<Recorder>(); recorder && kind == TickKind::Final)
            recorder->begin_tick(input);
        detail::Ticks::run(world, kind, step_);
    } catch (...) {
        report_outside_change();
        throw;
    }
    if (kind != TickKind::Final) return;
    for (const auto& hook : tick_hooks_) hook(input);
}

void Simulation::adopt_tick() {
    // An on_tick_end hook may run a tick of its own, before `tick` has returned.
    if (running_ && (is_tick_open_ || running_ != TickKind::Final)) return;
    const TickInput& input = take_input();
    begin_tick(input, TickKind::Final);
    if (auto* recorder = world_->get_resource<Recorder>()) recorder->begin_tick(input);
    // It may have any dt, so `tick` could not repeat it.
    report_outside_change();
}

void Simulation::end_tick() {
    if (!std::exchange(is_tick_open_, false)) return;
    const TickKind kind = running_.value_or(TickKind::Final);
    if (kind == TickKind::Final) {
        world_->resource<Input>().take_back();
        if (auto* recorder = world_->get_resource<Recorder>(); recorder && recorder->wants_hash())
            recorder->end_tick(world_->state_hash());
    } else if (wants_unconfirmed_hash_) {
        unconfirmed_hash_ = world_->state_hash();
    }
    if (step_ <= replay_steps()) world_->resource<Replayer>().check(step_, kind);
}

Checkpoint Simulation::checkpoint() const {
    return {step_, world_->snapshot()};
}

Checkpoint Simulation::exact_checkpoint(std::string_view user) const {
    Checkpoint made = checkpoint();
    for (const auto& part : made.snapshot.parts()) {
        if (part->inexact_library().empty()) continue;
        throw Error(
            fmt::format("{} needs exact snapshots, and there are none of {}", user, part->inexact_library()));
    }
    return made;
}

void Simulation::rewind(const Checkpoint& checkpoint) {
    detail::Ticks::rewind(world_, checkpoint.snapshot);
    step_ = checkpoint.step;
}

void Simulation::jump(const Checkpoint& checkpoint) {
    world_->restore(checkpoint.snapshot, {.with_input = true});
    step_ = checkpoint.step;
    if (auto* recorder = world_->get_resource<Recorder>()) recorder->note_outside_change("a jump in time");
}

void Simulation::set_driver(std::function<void(const TickInput&)> driver) {
    driver_ = std::move(driver);
}

Simulation::Rebuild Simulation::take_rebuild() {
    return std::exchange(rebuild_, {});
}

void Simulation::on_tick(std::function<void(const TickInput&)> hook) {
    tick_hooks_.push_back(std::move(hook));
}

void Simulation::on_outside_change(std::function<void()> hook) {
    change_hooks_.push_back(std::move(hook));
}

void Simulation::note_outside_change(std::string_view what) {
    if (auto* recorder = world_->get_resource<Recorder>()) recorder->note_outside_change(what);
    if (step_ < replay_steps()) world_->resource<Replayer>().note_outside_change(what, step_);
    report_outside_change();
}

void Simulation::report_outside_change() const {
    for (const auto& hook : change_hooks_) hook();
}

} // namespace keel
