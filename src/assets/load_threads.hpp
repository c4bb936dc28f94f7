// Loads block on the disk and can take seconds, so they have threads of their own instead of the scheduler's.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace keel::detail {

/// Starts threads as they are needed. Its destructor waits for running jobs, and drops the rest.
class LoadThreads {
public:
    ~LoadThreads() {
        const std::scoped_lock lock(mutex_);
        jobs_.clear();
    }

    std::future<void> submit(std::packaged_task<void()> job) {
        std::future<void> finished = job.get_future();
        const std::scoped_lock lock(mutex_);
        jobs_.push_back(std::move(job));
        if (threads_.size() < std::clamp(std::thread::hardware_concurrency() / 2, 1U, MAX_THREADS))
            threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
        has_jobs_.notify_one();
        return finished;
    }

private:
    static constexpr unsigned MAX_THREADS = 4;

    void work(const std::stop_token& stop) {
        while (true) {
            std::unique_lock lock(mutex_);
            if (!has_jobs_.wait(lock, stop, [this] { return !jobs_.empty(); })) return;
            std::packaged_task<void()> job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            job();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any has_jobs_;
    std::deque<std::packaged_task<void()>> jobs_;
    std::vector<std::jthread> threads_;
};

} // namespace keel::detail
