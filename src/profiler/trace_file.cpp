#include "trace_file.hpp"

#include "core/disk_full.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <cerrno>
#include <system_error>

namespace keel {
namespace {

std::string json_string(std::string_view text) {
    rapidjson::StringBuffer quoted;
    rapidjson::Writer(quoted).String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
    return quoted.GetString();
}

} // namespace

TraceFile::TraceFile(std::filesystem::path path) : path_(std::move(path)), file_(path_, std::ios::binary) {
    if (!file_) {
        if (!detail::is_disk_full(errno)) throw Error(describe_failure());
        log_error(describe_failure());
    }
    file_ << R"([{"ph":"M","pid":1,"name":"process_name","args":{"name":"Keel"}})";
}

TraceFile::~TraceFile() {
    file_ << "]\n" << std::flush;
    check();
}

void TraceFile::write(std::span<const Timing> timings, const Scheduler& scheduler) {
    for (const Timing& timing : timings) {
        switch (timing.kind) {
        case Timing::Kind::System: write_span(scheduler.name_of(timing.system), "system", timing); break;
        case Timing::Kind::Phase: write_span(to_string(timing.phase), "phase", timing); break;
        case Timing::Kind::Flush: write_span("flush", "phase", timing); break;
        }
    }
}

void TraceFile::write(const FrameProfile& frame) {
    write_span("frame", "frame", {.start = frame.start, .end = frame.end});
    for (const auto& [name, count] : frame.counts) {
        file_ << ",\n"
              << fmt::format(R"({{"ph":"C","pid":1,"name":{},"ts":{:.3f},"args":{{"count":{}}}}})",
                             json_string(name), microseconds_at(frame.end), count);
    }
    file_.flush();
    check();
}

void TraceFile::write_span(std::string_view name, std::string_view category, const Timing& timing) {
    // Viewers take thread 0 for the system's idle thread, so ours count from 1.
    for (; named_threads_ <= timing.thread; ++named_threads_) {
        file_ << ",\n"
              << fmt::format(R"({{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":"{}"}}}})",
                             named_threads_ + 1,
                             named_threads_ == 0 ? "main" : fmt::format("worker {}", named_threads_));
    }
    const double start = microseconds_at(timing.start);
    file_ << ",\n"
          << fmt::format(R"({{"ph":"X","pid":1,"tid":{},"name":{},"cat":"{}","ts":{:.3f},"dur":{:.3f}}})",
                         timing.thread + 1, json_string(name), category, start,
                         microseconds_at(timing.end) - start);
}

/// What began before the trace is cut off at its start.
double TraceFile::microseconds_at(Timing::Clock::time_point time) const {
    return std::chrono::duration<double, std::micro>(std::max(time, origin_) - origin_).count();
}

void TraceFile::check() {
    if (file_ || !file_.is_open()) return;
    log_error(describe_failure());
    file_.close();
}

std::string TraceFile::describe_failure() const {
    return fmt::format("cannot write the trace {}: {}", path_.string(),
                       std::generic_category().message(errno));
}

} // namespace keel
