#include "timeline.hpp"

#include "ecs/scope_exit.hpp"
#include "values.hpp"

#include <fmt/core.h>

namespace keel::tools {
namespace {

/// What can be copied each tick without a stutter.
constexpr std::size_t WATCHED_BYTES_PER_TICK = std::size_t{2} << 20;

std::uint64_t span_in_ticks(float seconds) {
    constexpr float LONGEST = 3600;
    if (!(seconds >= 0 && seconds <= LONGEST))
        throw Error(fmt::format("history_seconds is from 0 to {}, not {}", LONGEST, seconds));
    return static_cast<std::uint64_t>(std::lround(seconds * TICKS_PER_SECOND));
}

/// What a snapshot would take. Unlike Snapshot::bytes, it is known beforehand and counts reflected
/// containers.
std::size_t bytes_to_keep(const World& world) {
    constexpr std::size_t BYTES_PER_ALLOCATION = 64;
    std::size_t bytes = BYTES_PER_ALLOCATION;
    for (const Archetype* archetype : world.archetypes()) {
        if (archetype->is_local()) continue;
        bytes += BYTES_PER_ALLOCATION + archetype->size() * sizeof(Entity);
        for (const ComponentType* type : archetype->types()) {
            bytes += BYTES_PER_ALLOCATION + archetype->size() * type->size;
            if (!type->copy || !type->schema) continue;
            const auto* column = static_cast<const std::byte*>(archetype->column(*type));
            for (std::size_t row = 0; row < archetype->size(); ++row)
                bytes += reflected_bytes(type->schema(), column + row * type->size);
        }
    }
    for (const auto& [type, value] : world.resources())
        if (!type->is_local()) bytes += BYTES_PER_ALLOCATION + reflected_bytes(type->schema(), value);
    return bytes;
}

} // namespace

Timeline::Timeline(App& app, const DevToolsOptions& options)
    : app_(app),
      world_(app.world()),
      simulation_(app.simulation()),
      span_ticks_(span_in_ticks(options.history_seconds)),
      budget_(options.history_bytes),
      keeps_unwatched_(options.history_while_closed) {
    if (span_ticks_ == 0) problem_ = "history_seconds is 0";
    simulation_.on_tick([this](const TickInput& input) { after_tick(input); });
    simulation_.on_outside_change([this] { has_changed_ = has_changed_ || !is_travelling_; });
    // Again, since a replay undoes the pauses that begin in a tick.
    app.on_frame_end([this] {
        if (std::exchange(has_stepped_, false)) app_.pace().paused = true;
    });
}

void Timeline::set_watched(bool is_watched) {
    is_watched_ = is_watched;
    ticks_until_due_ = 0;
}

std::uint64_t Timeline::latest() const {
    // The game ends with the last tick of its replay.
    return std::max(present_, is_replay() ? simulation_.replay_steps() - 1 : 0);
}

void Timeline::step() {
    is_stepping_ = true;
    app_.pace().paused = false;
}

void Timeline::after_tick(const TickInput& input) {
    if (std::exchange(is_stepping_, false)) has_stepped_ = app_.pace().paused = true;
    if (span_ticks_ == 0) return;
    const std::uint64_t now = shown();
    // A replay's future stays the same, unless the world was changed.
    if (!is_replay() || has_changed_) forget_from(now);
    // All of a replay stays in reach, since its input takes no room.
    if (!is_replay()) {
        while (!moments_.empty() && moments_[moments_.size() > 1 ? 1 : 0].tick() + span_ticks_ <= now)
            drop(0);
        set_present(now - 1);
        if (!moments_.empty()) inputs_.push_back(input);
        const std::uint64_t needed = moments_.empty() ? 0 : now - moments_.front().tick();
        while (inputs_.size() > needed) inputs_.pop_front();
    }
    present_ = now;

    if (ticks_until_due_ > 0 && !has_changed_)
        --ticks_until_due_;
    else if ((is_watched_ || keeps_unwatched_) && (moments_.empty() || moments_.back().tick() < now))
        keep_world();
    else if (has_changed_)
        forget_from(0);
}

void Timeline::set_present(std::uint64_t tick) {
    for (; present_ > tick; --present_)
        if (!inputs_.empty()) inputs_.pop_back();
    // A tick that ended in an error was never reported.
    for (; present_ < tick; ++present_)
        if (!is_replay()) inputs_.emplace_back();
}

void Timeline::forget_from(std::uint64_t tick) {
    while (!moments_.empty() && moments_.back().tick() >= tick) drop(moments_.size() - 1);
}

void Timeline::keep_world() {
    const std::size_t bytes = bytes_to_keep(world_);
    try {
        if (bytes > budget_ / 2)
            throw Error(
                fmt::format("the world takes {} bytes, and history_bytes has no room for two of it", bytes));
        moments_.push_back({simulation_.checkpoint(), bytes, has_changed_});
    } catch (const Error& error) {
        // The game has done nothing wrong, and must run as it would without the tools.
        problem_ = error.what();
        ticks_until_due_ = TICKS_PER_SECOND;
        // No tick after a change can be reached from before it.
        if (std::exchange(has_changed_, false)) forget_from(0);
        return;
    }
    problem_.clear();
    has_changed_ = false;
    bytes_ += bytes;
    while (bytes_ > budget_) thin_out();
    ticks_until_due_ = bytes * span_ticks_ / budget_;
    if (is_watched_)
        ticks_until_due_ = std::min<std::uint64_t>(ticks_until_due_, bytes / WATCHED_BYTES_PER_TICK);
}

/// Drops the moment that leaves the smallest gap for its age, so the newest stay closest together. One that
/// follows a change goes only as the oldest.
void Timeline::thin_out() {
    constexpr double TICKS_THAT_FEEL_RECENT = 15;
    std::size_t least_missed = 0;
    double least_loss = std::numeric_limits<double>::infinity();
    for (std::size_t index = 1; index + 1 < moments_.size(); ++index) {
        if (moments_[index].follows_change) continue;
        const auto gap = static_cast<double>(moments_[index + 1].tick() - moments_[index - 1].tick());
        const auto age = static_cast<double>(moments_.back().tick() - moments_[index].tick());
        if (const double loss = gap / (age + TICKS_THAT_FEEL_RECENT); loss < least_loss) {
            least_loss = loss;
            least_missed = index;
        }
    }
    drop(least_missed);
}

void Timeline::drop(std::size_t index) {
    bytes_ -= moments_[index].bytes;
    moments_.erase(moments_.begin() + static_cast<std::ptrdiff_t>(index));
}

/// With any edits, so that there is a way back.
void Timeline::keep_present() {
    if (!has_changed_ && shown() < present_) return;
    // An edit of the past ends the future that it had.
    set_present(shown());
    world_.flush();
    forget_from(shown());
    keep_world();
    if (!problem_.empty()) throw Error("there would be no way back to the present: " + problem_);
}

void Timeline::repeat_until(std::uint64_t tick) {
    while (shown() < tick) {
        const auto ago = static_cast<std::size_t>(present_ - shown());
        simulation_.tick(is_replay() ? simulation_.take_input() : inputs_.at(inputs_.size() - ago),
                         TickKind::Repeat);
        // So that going back through a part of a replay that was skipped is quick too.
        if (shown() >= moments_.back().tick() + std::max<std::uint64_t>(ticks_until_due_, TICKS_PER_SECOND))
            keep_world();
    }
}

void Timeline::go_to(std::uint64_t tick) {
    app_.pace().paused = true;
    is_stepping_ = false;
    if (moments_.empty() || tick == shown()) return;
    keep_present();
    tick = std::clamp(tick, moments_.front().tick(), latest());
    const Moment& before = *std::prev(std::ranges::upper_bound(moments_, tick, {}, &Moment::tick));
    is_travelling_ = true;
    const detail::ScopeExit arrive([this] { is_travelling_ = false; });
    if (tick < shown() || before.tick() > shown()) simulation_.jump(before.checkpoint);
    repeat_until(tick);
}

} // namespace keel::tools
