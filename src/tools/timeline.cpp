#include "timeline.hpp"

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
        if (type->schema) bytes += BYTES_PER_ALLOCATION + reflected_bytes(type->schema(), value);
    return bytes;
}

} // namespace

Timeline::Timeline(App& app, const DevToolsOptions& options)
    : app_(app),
      world_(app.world()),
      span_ticks_(span_in_ticks(options.history_seconds)),
      budget_(options.history_bytes),
      keeps_unwatched_(options.history_while_closed) {
    if (span_ticks_ == 0) problem_ = "history_seconds is 0";
    world_.on_tick_end([this](World&) { after_tick(); });
    // Again, since a replay undoes the pauses that begin in a tick.
    app.on_frame_end([this] {
        if (std::exchange(has_stepped_, false)) app_.pace().paused = true;
    });
}

void Timeline::set_watched(bool is_watched) {
    is_watched_ = is_watched;
    ticks_until_due_ = 0;
}

std::uint64_t Timeline::present() const {
    return is_in_past_ ? moments_.back().tick() : world_.tick_count();
}

void Timeline::step() {
    is_stepping_ = true;
    app_.pace().paused = false;
}

void Timeline::after_tick() {
    if (std::exchange(is_stepping_, false)) has_stepped_ = app_.pace().paused = true;
    if (span_ticks_ == 0) return;
    is_in_past_ = false;
    const std::uint64_t now = world_.tick_count();
    forget_from(now);
    while (moments_.size() > 1 && moments_[1].tick() + span_ticks_ <= now) drop(0);
    if (ticks_until_due_ > 0)
        --ticks_until_due_;
    else if (is_watched_ || keeps_unwatched_)
        keep_world();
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
        moments_.push_back({world_.snapshot(), bytes});
    } catch (const Error& error) {
        // The game has done nothing wrong, and must run as it would without the tools.
        problem_ = error.what();
        ticks_until_due_ = TICKS_PER_SECOND;
        return;
    }
    problem_.clear();
    bytes_ += bytes;
    while (bytes_ > budget_) thin_out();
    ticks_until_due_ = bytes * span_ticks_ / budget_;
    if (is_watched_)
        ticks_until_due_ = std::min<std::uint64_t>(ticks_until_due_, bytes / WATCHED_BYTES_PER_TICK);
}

/// Drops the moment that leaves the smallest gap for its age, so the newest stay closest together.
void Timeline::thin_out() {
    constexpr double TICKS_THAT_FEEL_RECENT = 15;
    std::size_t least_missed = 0;
    double least_loss = std::numeric_limits<double>::infinity();
    for (std::size_t index = 1; index + 1 < moments_.size(); ++index) {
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

void Timeline::go_to(std::uint64_t tick) {
    app_.pace().paused = true;
    is_stepping_ = false;
    if (tick == world_.tick_count() || moments_.empty()) return;
    if (!is_in_past_) {
        // The present is kept first, with any edits, so that there is a way back.
        world_.flush();
        forget_from(world_.tick_count());
        keep_world();
        if (!problem_.empty()) throw Error("there would be no way back to the present: " + problem_);
        is_in_past_ = true;
    }
    const Moment& nearest = *std::ranges::min_element(moments_, {}, [&](const Moment& moment) {
        return std::max(moment.tick(), tick) - std::min(moment.tick(), tick);
    });
    if (nearest.tick() != world_.tick_count()) {
        app_.note_outside_change("a jump in time");
        world_.restore(nearest.snapshot);
    }
    is_in_past_ = &nearest != &moments_.back();
}

} // namespace keel::tools
