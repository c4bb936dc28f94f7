#include "app/recorder.hpp"
#include "ecs/ticks.hpp"
#include "transform/corrections.hpp"

#include <keel/app/rollback.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

/// Those that are drawn.
void for_each_dimension(World& world, auto visit) {
    if (auto* flat = world.get_resource<Corrections<Transform2D>>()) visit(*flat);
    if (auto* solid = world.get_resource<Corrections<Transform3D>>()) visit(*solid);
}

} // namespace

Rollback::Rollback(World& world) : world_(world), simulation_(world.resource<Simulation>()) {
    if (simulation_.rollback_) throw Error("this world has a Rollback already");
    simulation_.rollback_ = this;
    // Its ticks reach no `on_tick` hook, so a history that was kept until now has ended.
    simulation_.report_outside_change();
}

Rollback::~Rollback() {
    try {
        confirm(simulation_.step());
    } catch (const std::exception& error) {
        log_error(error.what());
    }
    simulation_.rollback_ = nullptr;
}

void Rollback::run(std::size_t index, TickKind kind) {
    const auto* recorder = world_->get_resource<Recorder>();
    simulation_.wants_unconfirmed_hash_ =
        predicted_[index].is_hashed || (recorder && recorder->wants_hash(index + 1));
    simulation_.unconfirmed_hash_.reset();
    simulation_.tick(predicted_[index].input, kind);
    simulation_.wants_unconfirmed_hash_ = false;
    predicted_[index].hash = simulation_.unconfirmed_hash_;
}

std::uint64_t Rollback::predict(TickInput input, bool is_hashed) {
    catch_up();
    world_->flush();
    predicted_.push_back({simulation_.exact_checkpoint("a Rollback"), std::move(input), is_hashed});
    run(predicted_.size() - 1, TickKind::Predicted);
    return simulation_.step();
}

std::size_t Rollback::index_of(std::uint64_t step, std::string_view done) const {
    if (step <= confirmed() || step > simulation_.step()) {
        throw Error(
            fmt::format("step {} cannot be {}: those up to {} are confirmed, and {} is the last to have run",
                        step, done, confirmed(), simulation_.step()));
    }
    return static_cast<std::size_t>(step - confirmed() - 1);
}

std::optional<std::uint64_t> Rollback::hash_after(std::uint64_t step) const {
    return predicted_[index_of(step, "looked at")].hash;
}

Checkpoint Rollback::checkpoint_after(std::uint64_t step) const {
    const std::size_t next = index_of(step, "looked at") + 1;
    return next < predicted_.size() ? predicted_[next].before : simulation_.checkpoint();
}

void Rollback::correct(std::uint64_t step, TickInput input, bool is_hashed) {
    const std::size_t index = index_of(step, "corrected");
    predicted_[index].input = std::move(input);
    predicted_[index].is_hashed = is_hashed;
    first_corrected_ = std::min(index, first_corrected_.value_or(index));
}

void Rollback::catch_up() {
    if (!first_corrected_) return;
    const std::size_t first = *std::exchange(first_corrected_, std::nullopt);
    for_each_dimension(world_, [](auto& corrections) { corrections.before_rollback(); });
    simulation_.rewind(predicted_[first].before);
    for (std::size_t index = first; index < predicted_.size(); ++index) {
        if (index > first) predicted_[index].before = simulation_.checkpoint();
        try {
            run(index, TickKind::Repeat);
        } catch (...) {
            // The world stops at the tick that failed, as it would have in its first run.
            predicted_.resize(index + 1);
            throw;
        }
    }
    for_each_dimension(world_, [](auto& corrections) { corrections.after_rollback(); });
}

void Rollback::take_back_after(std::uint64_t step) {
    catch_up();
    if (step == simulation_.step()) return;
    const std::size_t kept = index_of(step + 1, "taken back");
    simulation_.rewind(predicted_[kept].before);
    predicted_.resize(kept);
}

void Rollback::confirm(std::uint64_t step) {
    if (step > simulation_.step())
        throw Error(
            fmt::format("step {} cannot be confirmed: {} is the last to have run", step, simulation_.step()));
    catch_up();
    auto* recorder = world_->get_resource<Recorder>();
    for (; confirmed() < step; predicted_.pop_front()) {
        if (!recorder) continue;
        recorder->begin_tick(predicted_.front().input);
        recorder->end_tick(predicted_.front().hash);
    }
    detail::Ticks::confirm(world_, step);
}

} // namespace keel
