#pragma once

#include <keel/ecs/detail/workers.hpp>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>

namespace keel::detail {

class Workers::Pool {
public:
    explicit Pool(int threads) : arena_(threads) {
        // TBB allows one thread a core unless told otherwise, and obeys the lowest limit in the process, so
        // every world that wants more asks for the same.
        if (threads > tbb::info::default_concurrency())
            limit_.emplace(tbb::global_control::max_allowed_parallelism, MAX_THREADS);
    }

    /// Runs `work` on this thread; the TBB algorithms that it calls use the pool.
    template <class Work>
    void run(const Work& work) {
        arena_.execute(work);
    }

private:
    std::optional<tbb::global_control> limit_;
    tbb::task_arena arena_;
};

} // namespace keel::detail
