#include "event_loop.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

namespace keel::cli {

EventLoop::EventLoop() {
    if (const int result = uv_loop_init(&loop_); result < 0)
        throw Error(fmt::format("cannot start an event loop: {}", uv_strerror(result)));
    const auto on_signal = [](uv_signal_t* handle, int signal) {
        // A browser that closes a connection must not end the command. The failed write tells its caller.
        if (signal != SIGPIPE) static_cast<EventLoop*>(handle->data)->interrupt(signal);
    };
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        uv_signal_t* handle = signals_.emplace_back(new uv_signal_t{}).get();
        uv_signal_init(&loop_, handle);
        handle->data = this;
        uv_signal_start(handle, on_signal, signal);
    }
}

EventLoop::~EventLoop() {
    signals_.clear();
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
}

void EventLoop::wait_until(const std::function<bool()>& is_done) {
    while (!interruption_ && !is_done()) uv_run(&loop_, UV_RUN_ONCE);
    // NOLINTNEXTLINE(misc-throw-by-value-catch-by-reference): it is a temporary.
    if (interruption_) throw Interrupted{*interruption_};
}

bool EventLoop::wait_for(std::chrono::milliseconds limit, const std::function<bool()>& is_done) {
    const UvHandle<uv_timer_t> timer(new uv_timer_t{});
    uv_timer_init(&loop_, timer.get());
    uv_update_time(&loop_);
    // Stopping keeps the loop from going back to sleep when the timer fires at the start of a turn.
    const auto on_time = [](uv_timer_t* fired) { uv_stop(fired->loop); };
    uv_timer_start(timer.get(), on_time, static_cast<std::uint64_t>(limit.count()), 0);
    while (!is_done()) {
        if (uv_is_active(reinterpret_cast<uv_handle_t*>(timer.get())) == 0) return false;
        uv_run(&loop_, UV_RUN_ONCE);
    }
    return true;
}

} // namespace keel::cli
