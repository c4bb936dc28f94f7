#include "trace_file.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/profiler/profiler.hpp>

#include <algorithm>
#include <unordered_map>

namespace keel {
namespace {

/// A loop that never renders still has its timings cut into frames, so that memory stays bounded.
constexpr int MAX_TICKS_IN_PROFILED_FRAME = MAX_TICKS_PER_FRAME + 1;

void add_run(TimeStats& stats, Milliseconds time) {
    stats.last = time;
    stats.min = stats.runs == 0 ? time : std::min(stats.min, time);
    stats.max = std::max(stats.max, time);
    stats.mean += (time - stats.mean) / static_cast<double>(++stats.runs);
}

} // namespace

Profiler::Profiler(Scheduler& scheduler) : scheduler_(scheduler) {}

Profiler::~Profiler() = default;

void Profiler::set_enabled(bool is_enabled) {
    if (std::exchange(is_enabled_, is_enabled) != is_enabled) follow_scheduler();
}

void Profiler::start_trace(const std::filesystem::path& path) {
    stop_trace();
    trace_ = std::make_unique<TraceFile>(path);
    follow_scheduler();
}

void Profiler::stop_trace() {
    if (!trace_) return;
    trace_.reset();
    follow_scheduler();
}

void Profiler::follow_scheduler() {
    if (!is_enabled_ && !trace_) {
        scheduler_.on_timings({});
        current_ = {};
        return;
    }
    scheduler_.on_timings([](World& world, std::span<const Timing> timings) {
        if (auto* profiler = world.get_resource<Profiler>()) profiler->take(world, timings);
    });
}

void Profiler::clear() {
    frames_.clear();
}

void Profiler::count(std::string_view name, std::size_t amount) {
    if (!is_enabled_ && !trace_) return;
    const auto known = current_.counts.find(name);
    (known != current_.counts.end() ? known->second : current_.counts[std::string(name)]) += amount;
}

void Profiler::take(const World& world, std::span<const Timing> timings) {
    if (current_.start == Timing::Clock::time_point{})
        current_.start = std::ranges::min(timings, {}, &Timing::start).start;
    current_.end = timings.back().end;
    current_.timings.insert(current_.timings.end(), timings.begin(), timings.end());
    if (trace_) trace_->write(timings, scheduler_);

    const bool is_render = is_render_phase(timings.back().phase);
    for (const Timing& timing : timings) {
        if (timing.kind != Timing::Kind::System)
            (is_render ? current_.render : current_.simulation) += timing.end - timing.start;
    }
    if (is_render || ++current_.ticks == MAX_TICKS_IN_PROFILED_FRAME) end_frame(world);
}

void Profiler::end_frame(const World& world) {
    count(counts::ENTITIES, world.entity_count());
    FrameProfile frame = std::exchange(current_, {.start = current_.end});
    if (trace_) trace_->write(frame);
    if (!is_enabled_) return;
    if (frames_.size() == MAX_FRAMES) frames_.pop_front();
    frames_.push_back(std::move(frame));
}

std::vector<SystemProfile> Profiler::systems() const {
    std::vector<SystemProfile> profiles;
    std::unordered_map<std::uint32_t, std::size_t> index_of_number;
    for (const Phase phase : PHASES) {
        for (const SystemId system : scheduler_.systems(phase)) {
            index_of_number[system.number()] = profiles.size();
            profiles.push_back({.system = system, .name = scheduler_.name_of(system), .phase = phase});
        }
    }
    for (const FrameProfile& frame : frames_) {
        for (const Timing& timing : frame.timings) {
            const auto found = index_of_number.find(timing.system.number());
            if (found == index_of_number.end()) continue;
            add_run(profiles[found->second].time, timing.end - timing.start);
            profiles[found->second].thread = timing.thread;
        }
    }
    return profiles;
}

TimeStats Profiler::time_of(Timing::Kind kind, Phase phase) const {
    TimeStats stats;
    for (const FrameProfile& frame : frames_) {
        for (const Timing& timing : frame.timings) {
            if (timing.kind == kind && timing.phase == phase) add_run(stats, timing.end - timing.start);
        }
    }
    return stats;
}

TimeStats Profiler::phase_time(Phase phase) const {
    return time_of(Timing::Kind::Phase, phase);
}

TimeStats Profiler::flush_time() const {
    return time_of(Timing::Kind::Flush, Phase::PostUpdate);
}

TimeStats Profiler::frame_time() const {
    TimeStats stats;
    for (const FrameProfile& frame : frames_) add_run(stats, frame.end - frame.start);
    return stats;
}

Profiler& setup_profiler(World& world) {
    Profiler& profiler = world.ensure_resource<Profiler>(world.scheduler());
    profiler.set_enabled(true);
    return profiler;
}

} // namespace keel
