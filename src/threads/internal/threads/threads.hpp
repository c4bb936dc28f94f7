// All that the engine asks of threads. A browser gives a page one thread, so each of these also works on
// that alone: threads_native.cpp and threads_web.cpp are the two ways.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>

namespace keel::detail {

/// How many threads can run at once.
int hardware_threads();

/// Shares computation among threads, which start on first use. The caller is one of them.
class ThreadPool {
public:
    class Tasks {
    public:
        /// Any task may call this.
        virtual void add(std::function<void()> task) = 0;

    protected:
        ~Tasks() = default;
    };

    /// The most that any pool may have.
    static constexpr int MAX_THREADS = 256;

    explicit ThreadPool(int threads);
    ~ThreadPool();

    /// Calls `body` on ranges that together cover 0 to `count`.
    void for_ranges(std::size_t count, const std::function<void(std::size_t first, std::size_t end)>& body);
    /// Calls `start`, and waits for every task that is added.
    void run_tasks(const std::function<void(Tasks&)>& start);
    /// The calling thread's number in its pool. Zero outside any.
    static int current_thread();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Runs jobs that may block or take seconds, starting them in order. Its destructor waits for those that are
/// running, and drops the rest. One thread at a time may use it.
class JobQueue {
public:
    struct Job;

    JobQueue();
    ~JobQueue();

    /// `work` must not throw.
    std::shared_ptr<Job> submit(std::function<void()> work);
    /// Where jobs have no thread of their own, this is when they run, for a small part of a frame.
    void poll();
    bool is_done(const Job& job) const;
    void wait(const Job& job);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Calls `step` after each interval, apart from the frames, until it returns false. Its destructor waits for
/// a step that has begun.
class Repeater {
public:
    Repeater(std::chrono::milliseconds interval, std::function<bool()> step);
    ~Repeater();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace keel::detail
