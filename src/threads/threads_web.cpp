// Threads in a browser need HTTP headers that game hosts do not send, so all work is done on the page's own.
#include "threads/threads.hpp"

#include <emscripten/eventloop.h>

#include <deque>
#include <utility>

namespace keel::detail {

int hardware_threads() {
    return 1;
}

struct ThreadPool::State {};

ThreadPool::ThreadPool(int /*threads*/) {}
ThreadPool::~ThreadPool() = default;

void ThreadPool::for_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body) {
    body(0, count);
}

void ThreadPool::run_tasks(const std::function<void(Tasks&)>& start) {
    struct AtOnce final : Tasks {
        void add(std::function<void()> task) override { task(); }
    } tasks;
    start(tasks);
}

int ThreadPool::current_thread() {
    return 0;
}

struct JobQueue::Job {
    std::function<void()> work;
    bool is_done = false;
};

struct JobQueue::State {
    std::deque<std::shared_ptr<Job>> queue;

    void run_next() {
        const std::shared_ptr<Job> job = std::move(queue.front());
        queue.pop_front();
        std::exchange(job->work, nullptr)();
        job->is_done = true;
    }
};

JobQueue::JobQueue() : state_(std::make_unique<State>()) {}
JobQueue::~JobQueue() = default;

std::shared_ptr<JobQueue::Job> JobQueue::submit(std::function<void()> work) {
    return state_->queue.emplace_back(std::make_shared<Job>(std::move(work)));
}

void JobQueue::poll() {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds SHARE_OF_FRAME{4};
    if (state_->queue.empty()) return;
    const Clock::time_point end = Clock::now() + SHARE_OF_FRAME;
    do {
        state_->run_next();
    } while (!state_->queue.empty() && Clock::now() < end);
}

bool JobQueue::is_done(const Job& job) const {
    return job.is_done;
}

void JobQueue::wait(const Job& job) {
    while (!job.is_done) state_->run_next();
}

struct Repeater::State {
    std::function<bool()> step;
    int timer = 0;

    static void on_timer(void* self) {
        const auto& state = *static_cast<State*>(self);
        if (!state.step()) emscripten_clear_interval(state.timer);
    }
};

Repeater::Repeater(std::chrono::milliseconds interval, std::function<bool()> step)
    : state_(std::make_unique<State>(std::move(step))) {
    state_->timer =
        emscripten_set_interval(State::on_timer, static_cast<double>(interval.count()), state_.get());
}

Repeater::~Repeater() {
    emscripten_clear_interval(state_->timer);
}

} // namespace keel::detail
