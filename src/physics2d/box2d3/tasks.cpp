#include "box2d3/tasks.hpp"

#include <algorithm>
#include <atomic>

namespace keel::physics::box2d {

void Tasks::attach(b2WorldDef& definition) {
    // Beyond this, Box2D's stages are too short to share.
    constexpr int MOST_WORKERS = 8;
    definition.workerCount = workers_ = std::min(detail::hardware_threads(), MOST_WORKERS);
    definition.userTaskContext = this;
    definition.enqueueTask = [](b2TaskCallback* task, int items, int fewest, void* context, void* self) {
        return static_cast<Tasks*>(self)->enqueue(task, items, fewest, context);
    };
    definition.finishTask = [](void* /*task*/, void* self) { static_cast<Tasks*>(self)->run_queued(); };
    pool_.emplace(workers_);
}

void Tasks::set_threads(int count) {
    threads_ = std::min(count, workers_);
}

void* Tasks::enqueue(b2TaskCallback* task, int items, int fewest, void* context) {
    if (threads_ == 1) {
        task(0, items, 0, context);
        return nullptr;
    }
    const int size = std::max(fewest, items / (8 * threads_));
    for (int first = 0; first < items; first += size)
        queued_.push_back({task, first, std::min(first + size, items), context});
    return this;
}

void Tasks::run_queued() {
    std::atomic<std::size_t> next = 0;
    const auto claim = [&](std::size_t worker, std::size_t /*end*/) {
        for (std::size_t i = next++; i < queued_.size(); i = next++) {
            const Slice& slice = queued_[i];
            slice.task(slice.first, slice.end, static_cast<std::uint32_t>(worker), slice.context);
        }
    };
    if (queued_.size() > 1)
        pool_->for_ranges(static_cast<std::size_t>(threads_), claim);
    else
        claim(0, 1);
    queued_.clear();
}

} // namespace keel::physics::box2d
