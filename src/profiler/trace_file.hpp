#pragma once

#include <keel/profiler/profiler.hpp>

#include <fstream>

namespace keel {

/// Chrome's trace format, in its form as one JSON array. Viewers accept the array without its closing
/// bracket, so what was written before a crash can be opened. When the disk fails, it says so and writes no
/// more.
class TraceFile {
public:
    explicit TraceFile(std::filesystem::path path);
    TraceFile(const TraceFile&) = delete;
    TraceFile& operator=(const TraceFile&) = delete;
    ~TraceFile();

    void write(std::span<const Timing> timings, const Scheduler& scheduler);
    /// The frame's own span and its counts.
    void write(const FrameProfile& frame);

private:
    void write_span(std::string_view name, std::string_view category, const Timing& timing);
    double microseconds_at(Timing::Clock::time_point time) const;
    void check();
    std::string describe_failure() const;

    std::filesystem::path path_;
    std::ofstream file_;
    Timing::Clock::time_point origin_ = Timing::Clock::now();
    int named_threads_ = 0;
};

} // namespace keel
