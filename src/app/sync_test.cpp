#include "sync_test.hpp"

#include "app/state_listing.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

constexpr std::string_view FLAG = "--sync-test";

std::size_t checked_depth(int depth) {
    if (depth < 1 || depth > SyncTest::MAX_DEPTH)
        throw Error(fmt::format("{} goes back from 1 to {} ticks, not {}", FLAG, SyncTest::MAX_DEPTH, depth));
    return static_cast<std::size_t>(depth);
}

std::string explain(const Snapshot& one, std::string_view when, const Snapshot& other,
                    std::string_view other_when) {
    std::string fields = describe_differences({list_state({.snapshot = one}), when},
                                              {list_state({.snapshot = other}), other_when});
    if (!fields.empty()) return fields;
    return "\n  No reflected field differs, but the order of entities does, or their unreflected components, "
           "or the "
           "number of events that wait to be read";
}

} // namespace

SyncTest::SyncTest(World& world, int depth)
    : world_(world), simulation_(world.resource<Simulation>()), depth_(checked_depth(depth)) {
    simulation_.set_driver([this](const TickInput& input) { tick(input); });
    simulation_.on_outside_change([this] { is_stale_ = true; });
}

bool SyncTest::has_changed_since_tick() const {
    return !is_stale_ && !past_.empty() && !is_same_state(past_.back().after.snapshot, world_->snapshot());
}

void SyncTest::begin_frame() {
    if (has_changed_since_tick()) is_stale_ = true;
}

void SyncTest::end_frame() {
    if (!has_changed_since_tick()) return;
    fail(fmt::format(
        "a render system changed the simulation after tick {}:{}\nInject an event, and let a tick do it.",
        simulation_.step(), explain(past_.back().after.snapshot, "before", world_->snapshot(), "after")));
}

void SyncTest::tick(const TickInput& input) {
    if (std::exchange(is_stale_, false)) past_.clear();
    if (past_.empty()) past_.push_back({.after = simulation_.exact_checkpoint(FLAG)});
    simulation_.tick(input);
    // A hot reload in this tick would not happen again.
    if (is_stale_) return;
    past_.push_back({input, simulation_.exact_checkpoint(FLAG)});
    if (past_.size() > depth_ + 1) past_.pop_front();

    simulation_.rewind(past_.front().after);
    for (auto then = past_.begin() + 1; then != past_.end(); ++then) {
        simulation_.tick(then->input, TickKind::Repeat);
        const Snapshot again = world_->snapshot();
        if (is_same_state(then->after.snapshot, again)) continue;
        const std::string message = fmt::format(
            "tick {} came out differently when it was simulated again:{}\nA system depends on something that "
            "a "
            "snapshot does not hold: a static or captured variable, an unreflected resource, local state or "
            "a clock.",
            then->after.step, explain(then->after.snapshot, "the first time", again, "the second"));
        simulation_.rewind(past_.back().after);
        fail(message);
    }
    ++checked_;
}

void SyncTest::fail(const std::string& message) {
    has_failed_ = true;
    is_stale_ = true;
    throw Error(fmt::format("{}: {}", FLAG, message));
}

bool SyncTest::report() const {
    if (!has_failed_)
        log_info(fmt::format("{}: {} ticks, with rollbacks of up to {}, and no difference", FLAG, checked_,
                             depth_));
    return !has_failed_;
}

} // namespace keel
