#pragma once

#include "threads/threads.hpp"

#include <box2d/box2d.h>

#include <optional>
#include <vector>

namespace keel::physics::box2d {

/// Runs Box2D's tasks on a pool of threads. Its solver's helpers spin until their leader is done, so tasks
/// must start in the order they came, which a work-stealing scheduler does not promise. They are therefore
/// queued, and the threads claim them in turn once Box2D waits for any.
class Tasks {
public:
    /// Makes a world that is built from the definition use this.
    void attach(b2WorldDef& definition);
    /// For the steps that follow. It never changes a result.
    void set_threads(int count);

private:
    struct Slice {
        b2TaskCallback* task = nullptr;
        int first = 0;
        int end = 0;
        void* context = nullptr;
    };

    void* enqueue(b2TaskCallback* task, int items, int fewest, void* context);
    void run_queued();

    int workers_ = 1;
    int threads_ = 1;
    std::optional<detail::ThreadPool> pool_;
    std::vector<Slice> queued_;
};

} // namespace keel::physics::box2d
