#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace keel::audio {

/// False, at once, when the thread is asked to stop.
inline bool sleep_unless_stopped(const std::stop_token& stop, std::chrono::milliseconds length) {
    std::mutex unshared;
    std::unique_lock lock(unshared);
    return !std::condition_variable_any().wait_for(lock, stop, length, [&] { return stop.stop_requested(); });
}

} // namespace keel::audio
