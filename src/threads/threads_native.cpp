#include "threads/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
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
    bool is_done = false;
};

/// Not TBB's threads, which a job that waits for the disk would keep from the systems.
struct JobQueue::State {
    static constexpr int MOST_THREADS = 4;

    std::mutex mutex;
    std::condition_variable_any has_jobs;
    std::condition_variable has_finished;
    std::deque<std::shared_ptr<Job>> queue;
    std::vector<std::jthread> threads;

    void work(const std::stop_token& stop) {
        std::unique_lock lock(mutex);
        while (has_jobs.wait(lock, stop, [this] { return !queue.empty(); })) {
            const std::shared_ptr<Job> job = std::move(queue.front());
            queue.pop_front();
            lock.unlock();
            job->work();
            job->work = nullptr;
            lock.lock();
            job->is_done = true;
            has_finished.notify_all();
        }
    }
};

JobQueue::JobQueue() : state_(std::make_unique<State>()) {}

JobQueue::~JobQueue() {
    const std::scoped_lock lock(state_->mutex);
    state_->queue.clear();
}

std::shared_ptr<JobQueue::Job> JobQueue::submit(std::function<void()> work) {
    auto job = std::make_shared<Job>();
    job->work = std::move(work);
    const std::scoped_lock lock(state_->mutex);
    state_->queue.push_back(job);
    if (std::ssize(state_->threads) < std::clamp(hardware_threads() / 2, 1, State::MOST_THREADS))
        state_->threads.emplace_back([&state = *state_](const std::stop_token& stop) { state.work(stop); });
    state_->has_jobs.notify_one();
    return job;
}

void JobQueue::poll() {}

bool JobQueue::is_done(const Job& job) const {
    const std::scoped_lock lock(state_->mutex);
    return job.is_done;
}

void JobQueue::wait(const Job& job) {
    std::unique_lock lock(state_->mutex);
    state_->has_finished.wait(lock, [&] { return job.is_done; });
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
