#pragma once

#include "event_loop.hpp"

#include <array>
#include <string_view>

namespace keel::cli {

/// Called from the event loop, so it must not throw.
using OutputSink = std::function<void(std::string_view)>;

/// Carries what a child prints to a function. It is a true pipe: libuv's own are sockets, which a child
/// cannot open as /dev/stdout.
class OutputPipe {
public:
    OutputPipe(EventLoop& loop, OutputSink sink);
    OutputPipe(const OutputPipe&) = delete;
    OutputPipe& operator=(const OutputPipe&) = delete;
    ~OutputPipe();

    int child_end() const { return ends_[1]; }
    /// Passes on all that has been written. After the child's exit that is everything, and waiting for the
    /// pipe's end instead would be waiting for any daemon that the child started.
    void drain();

private:
    OutputSink sink_;
    std::array<uv_file, 2> ends_{};
    UvHandle<uv_poll_t> poll_;
};

} // namespace keel::cli
