#include "phase_runner.hpp"

#include "core/effects.hpp"
#include "ecs/running_world.hpp"
#include "threads/threads.hpp"

#include <keel/core/error.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <set>

namespace keel::detail {

/// Starts each task when its predecessors have finished.
class PhaseRunner::ParallelRun {
public:
    ParallelRun(const PhaseRunner& runner, Batch& batch, World& world, float dt)
        : runner_(runner),
          tasks_(batch.tasks),
          waiting_(batch.waiting),
          world_(world),
          dt_(dt),
          first_failure_(tasks_.size()) {}

    void run(ThreadPool& pool) {
        for (std::size_t index = 0; index < tasks_.size(); ++index)
            waiting_[index] = tasks_[index].predecessors;
        pool.run_tasks([this](ThreadPool::Tasks& group) {
            group_ = &group;
            for (std::size_t index = 0; index < tasks_.size(); ++index) {
                if (tasks_[index].predecessors == 0) start(index);
            }
        });
        if (error_) std::rethrow_exception(error_);
    }

private:
    void start(std::size_t index) {
        if (tasks_[index].cost < WORTH_A_THREAD)
            perform(index);
        else
            group_->add([this, index] { perform(index); });
    }

    void perform(std::size_t index) {
        // Tasks before a failure still run, so the error reported is the one that a serial run would meet.
        if (index > first_failure_) return;
        try {
            const RunningWorld running(&world_);
            const GatedEffects gated(gate_);
            runner_.run_task(tasks_[index], world_, dt_, true);
        } catch (...) {
            const std::scoped_lock lock(failure_mutex_);
            if (index < first_failure_) {
                first_failure_ = index;
                error_ = std::current_exception();
            }
            return;
        }
        for (const std::size_t next : tasks_[index].successors) {
            if (--waiting_[next] == 0) start(next);
        }
    }

    const PhaseRunner& runner_;
    std::vector<Task>& tasks_;
    std::vector<std::atomic<std::size_t>>& waiting_;
    World& world_;
    float dt_;
    EffectGate* gate_ = GatedEffects::gate();
    ThreadPool::Tasks* group_ = nullptr;
    std::mutex failure_mutex_;
    std::atomic<std::size_t> first_failure_;
    std::exception_ptr error_;
};

PhaseRunner::PhaseRunner(Phase phase, const PhaseGraph& graph) : phase_(phase) {
    const std::vector<PhaseGraph::NodeId> order = graph.serial_order();
    const auto runs_alone = [&](PhaseGraph::NodeId id) {
        return graph[id].system && graph[id].system->access.runs_alone();
    };
    for (auto first = order.begin(); first != order.end();) {
        const auto last = runs_alone(*first) ? first + 1 : std::find_if(first, order.end(), runs_alone);
        batches_.push_back(make_batch(graph, {first, last}));
        decide_on_threads(batches_.back());
        first = last;
    }
}

PhaseRunner::Batch PhaseRunner::make_batch(const PhaseGraph& graph,
                                           std::span<const PhaseGraph::NodeId> nodes) {
    /// Who has touched one type: a writer waits for all of these, and a reader for the writer alone.
    struct Users {
        std::optional<std::size_t> writer;
        std::vector<std::size_t> readers_since;
    };
    std::map<const TypeInfo*, Users> users;
    std::map<PhaseGraph::NodeId, std::size_t> task_of;

    Batch batch;
    for (const PhaseGraph::NodeId id : nodes) {
        const std::size_t index = task_of[id] = batch.tasks.size();
        Task& task = batch.tasks.emplace_back();
        task.system = graph[id].system;
        if (!task.system) task.cost = {};

        std::set<std::size_t> earlier;
        for (const PhaseGraph::NodeId predecessor : graph[id].predecessors) {
            if (task_of.contains(predecessor)) earlier.insert(task_of[predecessor]);
        }
        for (const Access::Use& use :
             task.system ? std::span(task.system->access.uses()) : std::span<const Access::Use>()) {
            Users& of_type = users[use.type];
            if (of_type.writer) earlier.insert(*of_type.writer);
            if (use.writes) {
                earlier.insert(of_type.readers_since.begin(), of_type.readers_since.end());
                of_type = {index, {}};
            } else {
                of_type.readers_since.push_back(index);
            }
        }
        earlier.erase(index);
        task.predecessors = earlier.size();
        for (const std::size_t before : earlier) batch.tasks[before].successors.push_back(index);
    }
    batch.waiting = std::vector<std::atomic<std::size_t>>(batch.tasks.size());
    return batch;
}

/// Threads pay when there is heavy work off the longest chain of heavy work.
void PhaseRunner::decide_on_threads(Batch& batch) {
    Duration total{};
    Duration longest{};
    for (Task& task : batch.tasks) {
        const Duration heavy = task.cost < WORTH_A_THREAD ? Duration{} : task.cost;
        const Duration end = std::exchange(task.start, {}) + heavy;
        for (const std::size_t next : task.successors)
            batch.tasks[next].start = std::max(batch.tasks[next].start, end);
        total += heavy;
        longest = std::max(longest, end);
    }
    batch.is_worth_threads = total > longest;
}

void PhaseRunner::run(World& world, Workers& workers, float dt, bool times_all) {
    const bool is_timing_due = runs_++ % TIMING_PERIOD == 0;
    for (Batch& batch : batches_) {
        const bool has_choice = workers.count() > 1 && batch.tasks.size() > 1;
        const bool is_timed = has_choice && (is_timing_due || batch.is_worth_threads);
        if (has_choice && batch.is_worth_threads) {
            ParallelRun(*this, batch, world, dt).run(workers.pool());
        } else {
            for (Task& task : batch.tasks) run_task(task, world, dt, is_timed || times_all);
        }
        if (is_timed) decide_on_threads(batch);
    }
}

void PhaseRunner::run_task(Task& task, World& world, float dt, bool is_timed) const {
    if (!task.system) return;
    const System& system = *task.system;
    const auto describe = [&](std::string_view cause) {
        return fmt::format("system '{}' in {}: {}", system.name, to_string(phase_), cause);
    };
    const auto fail = [&](std::string_view cause) { std::throw_with_nested(Error(describe(cause))); };

    using Clock = Timing::Clock;
    const Clock::time_point start = is_timed ? Clock::now() : Clock::time_point{};
    bool is_due = false;
    try {
        is_due = !system.condition || system.condition->run(world, dt);
        if (is_due)
            system.routine->run(world, dt);
        else
            system.routine->skip();
    } catch (const DiskFullError& error) {
        // To end the game now would lose all that the save was meant to keep.
        log_error(describe(error.what()));
    } catch (const std::exception& error) {
        fail(error.what());
    } catch (...) {
        fail("it threw something that is not a std::exception");
    }
    if (!is_timed) return;
    const Clock::time_point end = Clock::now();
    task.cost = end - start;
    task.timing = {.phase = phase_, .thread = ThreadPool::current_thread(), .start = start, .end = end};
    if (!is_due) task.timing.reset();
}

} // namespace keel::detail
