#pragma once

#include <keel/physics/physics.hpp>

#include <atomic>
#include <mutex>

namespace keel::physics {

/// The last tick's rays, for debug drawing. Queries on any thread add to it.
template <class Vec>
class RayLog {
public:
    using Ray = BasicRay<Vec>;

    void set_recording(bool is_recording) { is_recording_ = is_recording; }
    const std::vector<Ray>& finished() const { return finished_; }

    void add(Vec start, Vec end, const std::vector<BasicHit<Vec>>& hits) {
        if (!is_recording_) return;
        const std::scoped_lock lock(mutex_);
        if (growing_.size() < MAX_RECORDED_RAYS)
            growing_.push_back({start, end, hits.empty() ? std::nullopt : std::optional(hits.front())});
    }

    void end_tick() {
        finished_.swap(growing_);
        growing_.clear();
    }

private:
    std::atomic<bool> is_recording_ = false;
    std::mutex mutex_;
    std::vector<Ray> growing_;
    std::vector<Ray> finished_;
};

} // namespace keel::physics
