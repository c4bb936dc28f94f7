#include "threads/threads.hpp"

#include <oneapi/tbb/concurrent_queue.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

namespace keel::detail {

int hardware_threads() {
    return tbb::info::default_concurrency();
}

struct ThreadPool::State {
    std::optional<tbb::global_control> limit;
    tbb::task_arena arena;

    explicit State(int threads) : arena(threads) {
        // TBB allows one thread a core unless told otherwise, and obeys the lowest limit in the process, so
        // every pool that wants more asks for the same.
        if (threads > hardware_threads())
            limit.emplace(tbb::global_control::max_allowed_parallelism, MAX_THREADS);
    }
};

ThreadPool::ThreadPool(int threads) : state_(std::make_unique<State>(threads)) {}
ThreadPool::~ThreadPool() = default;

void ThreadPool::for_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body) {
    using Range = tbb::blocked_range<std::size_t>;
    state_->arena.execute([&] {
        tbb::parallel_for(Range(0, count), [&](const Range& range) { body(range.begin(), range.end()); });
    });
}

void ThreadPool::run_tasks(const std::function<void(Tasks&)>& start) {
    struct Group final : Tasks {
        tbb::task_group group;
        void add(std::function<void()> task) override { group.run(std::move(task)); }
    };
    state_->arena.execute([&] {
        Group tasks;
        start(tasks);
        tasks.group.wait();
    });
}

int ThreadPool::current_thread() {
    return std::max(tbb::this_task_arena::current_thread_index(), 0);
}

struct JobQueue::Job {
    std::function<void()> work;
    std::atomic<bool> is_done = false;
};

/// Not TBB's threads, which a job that waits for the disk would keep from the systems. They wait on TBB's
/// queues all the same, since MinGW's condition variables now and then miss a notification.
struct JobQueue::State {
    static constexpr int MOST_THREADS = 4;

    /// A null job ends a thread.
    tbb::concurrent_bounded_queue<std::shared_ptr<Job>> queue;
    /// Holds one token if a job has finished since the owner last waited.
    tbb::concurrent_bounded_queue<bool> finished;
    std::vector<std::jthread> threads;

    void work() {
        std::shared_ptr<Job> job;
        for (queue.pop(job); job; queue.pop(job)) {
            std::exchange(job->work, nullptr)();
            job->is_done = true;
            finished.try_push(true);
        }
    }
};

/// Most worlds load nothing in the background, so the state is made for the first job.
JobQueue::JobQueue() = default;

JobQueue::~JobQueue() {
    if (!state_) return;
    for (std::shared_ptr<Job> dropped; state_->queue.try_pop(dropped);) {
    }
    for (std::size_t count = state_->threads.size(); count > 0; --count) state_->queue.push(nullptr);
}

std::shared_ptr<JobQueue::Job> JobQueue::submit(std::function<void()> work) {
    if (!state_) {
        state_ = std::make_unique<State>();
        state_->finished.set_capacity(1);
    }
    if (std::ssize(state_->threads) < std::clamp(hardware_threads() / 2, 1, State::MOST_THREADS))
        state_->threads.emplace_back([&state = *state_] { state.work(); });
    auto job = std::make_shared<Job>();
    job->work = std::move(work);
    state_->queue.push(job);
    return job;
}

void JobQueue::poll() {}

bool JobQueue::is_done(const Job& job) const {
    return job.is_done;
}

void JobQueue::wait(const Job& job) {
    for (bool token = false; !job.is_done;) state_->finished.pop(token);
}

struct Repeater::State {
    std::jthread thread;
};

Repeater::Repeater(std::chrono::milliseconds interval, std::function<bool()> step)
    : state_(std::make_unique<State>()) {
    state_->thread = std::jthread([interval, step = std::move(step)](const std::stop_token& stop) {
        std::mutex unshared;
        std::unique_lock lock(unshared);
        std::condition_variable_any alarm;
        while (!alarm.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); }) && step()) {
        }
    });
}

Repeater::~Repeater() = default;

} // namespace keel::detail
