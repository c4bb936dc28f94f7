// Commands read as straight-line code: they wait for a condition, and Ctrl-C is an exception, so the
// destructors that it runs are what leaves no child behind.
#pragma once

#include <uv.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace keel::cli {

/// Not a std::exception, so that nothing but `main` catches it.
struct Interrupted {
    int signal = 0;
};

/// As shells report a process that a signal ended.
constexpr int status_of_signal(int signal) {
    return 128 + signal;
}

/// A libuv handle must outlive its closing, which finishes on a later turn of the loop.
struct HandleCloser {
    template <class T>
    void operator()(T* handle) const {
        uv_close(reinterpret_cast<uv_handle_t*>(handle),
                 [](uv_handle_t* closed) { delete reinterpret_cast<T*>(closed); });
    }
};

template <class T>
using UvHandle = std::unique_ptr<T, HandleCloser>;

class EventLoop {
public:
    EventLoop();
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    ~EventLoop();

    uv_loop_t* native() { return &loop_; }

    /// As if that signal had come.
    void interrupt(int signal) { interruption_ = Interrupted{signal}; }
    bool is_interrupted() const { return interruption_.has_value(); }
    /// Throws Interrupted once the user has asked to stop.
    void wait_until(const std::function<bool()>& is_done);
    /// False if the time ran out first. It is never interrupted, so destructors may call it.
    bool wait_for(std::chrono::milliseconds limit, const std::function<bool()>& is_done);

private:
    uv_loop_t loop_{};
    std::vector<UvHandle<uv_signal_t>> signals_;
    std::optional<Interrupted> interruption_;
};

} // namespace keel::cli
