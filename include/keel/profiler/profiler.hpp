#pragma once

#include <keel/ecs/timing.hpp>
#include <keel/ecs/world.hpp>

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace keel {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// The counts that the engine keeps.
namespace counts {
inline constexpr std::string_view ENTITIES = "entities";
inline constexpr std::string_view DRAW_CALLS = "draw calls";
} // namespace counts

/// Of single runs, in the frames that the profiler holds. All zero if there were none.
struct TimeStats {
    Milliseconds last{};
    Milliseconds mean{};
    Milliseconds min{};
    Milliseconds max{};
    std::size_t runs = 0;
};

struct SystemProfile {
    SystemId system{};
    std::string name{};
    Phase phase = Phase::Update;
    TimeStats time{};
    /// Where it last ran. Zero is the thread that runs the loop.
    int thread = 0;
};

/// From the end of one frame's render phases to the end of the next one's.
struct FrameProfile {
    Timing::Clock::time_point start{};
    Timing::Clock::time_point end{};
    int ticks = 0;
    /// All of its ticks, with their flushes.
    Milliseconds simulation{};
    Milliseconds render{};
    std::vector<Timing> timings{};
    std::map<std::string, std::size_t, std::less<>> counts{};
};

class TraceFile;

/// A resource that times every system, phase and flush. A simulation that acts on these times is no longer
/// reproducible.
class Profiler {
public:
    /// It holds this many of the latest frames.
    static constexpr std::size_t MAX_FRAMES = 240;

    explicit Profiler(Scheduler& scheduler);
    ~Profiler();

    /// While it is off it keeps what it has, and unless a trace is being written, nothing is timed.
    void set_enabled(bool is_enabled);
    bool is_enabled() const { return is_enabled_; }

    /// Every system, by phase and then in serial order.
    std::vector<SystemProfile> systems() const;
    TimeStats phase_time(Phase phase) const;
    TimeStats flush_time() const;
    TimeStats frame_time() const;
    /// Oldest first.
    const std::deque<FrameProfile>& frames() const { return frames_; }
    void clear();

    /// Adds to a count that starts each frame at zero, and shows in the panel and in traces.
    void count(std::string_view name, std::size_t amount = 1);

    /// Writes every later frame to a file in Chrome's trace format, which Perfetto opens.
    void start_trace(const std::filesystem::path& path);
    /// Throws if the file could not be written.
    void stop_trace();

private:
    void follow_scheduler();
    void take(const World& world, std::span<const Timing> timings);
    void end_frame(const World& world);
    TimeStats time_of(Timing::Kind kind, Phase phase) const;

    Scheduler& scheduler_;
    bool is_enabled_ = false;
    FrameProfile current_;
    std::deque<FrameProfile> frames_;
    std::unique_ptr<TraceFile> trace_;
};
KEEL_NEEDS(Profiler, keel::setup_profiler)

/// Adds the resource, once, and enables it.
Profiler& setup_profiler(World& world);

} // namespace keel
