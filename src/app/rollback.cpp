#include "ecs/ticks.hpp"
#include "recorder.hpp"

#include <keel/app/rollback.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

namespace keel {

Rollback::Rollback(World& world) : world_(world), simulation_(world.resource<Simulation>()) {
    if (simulation_.rollback_) throw Error("this world has a Rollback already");
    simulation_.rollback_ = this;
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
    simulation_.wants_unconfirmed_hash_ = recorder && recorder->wants_hash(index + 1);
    simulation_.unconfirmed_hash_.reset();
    simulation_.tick(predicted_[index].input, kind);
    simulation_.wants_unconfirmed_hash_ = false;
    predicted_[index].hash = simulation_.unconfirmed_hash_;
}

std::uint64_t Rollback::predict(TickInput input) {
    catch_up();
    world_->flush();
    predicted_.push_back({simulation_.exact_checkpoint("a Rollback"), std::move(input)});
    run(predicted_.size() - 1, TickKind::Predicted);
    return simulation_.step();
}

void Rollback::correct(std::uint64_t step, TickInput input) {
    if (step <= confirmed() || step > simulation_.step()) {
        throw Error(fmt::format(
            "step {} cannot be corrected: those up to {} are confirmed, and {} is the last to have run", step,
            confirmed(), simulation_.step()));
    }
    const auto index = static_cast<std::size_t>(step - confirmed() - 1);
    predicted_[index].input = std::move(input);
    first_corrected_ = std::min(index, first_corrected_.value_or(index));
}

void Rollback::catch_up() {
    if (!first_corrected_) return;
    const std::size_t first = *std::exchange(first_corrected_, std::nullopt);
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
