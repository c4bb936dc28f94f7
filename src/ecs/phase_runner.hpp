// Runs one phase. Systems that must run alone cut the serial order into batches; inside a batch every access
// conflict is an edge, so any schedule that respects the edges gives the serial result. The clock only
// chooses between such schedules.
#pragma once

#include "phase_graph.hpp"

#include <keel/ecs/timing.hpp>

#include <atomic>
#include <chrono>
#include <vector>

namespace keel::detail {

class PhaseRunner {
public:
    PhaseRunner(Phase phase, const PhaseGraph& graph);

    void run(World& world, Workers& workers, float dt, bool times_all);

    /// After a run with `times_all`: the systems that were not skipped, in their serial order.
    template <class Visitor>
    void each_timing(Visitor visit) const {
        for (const Batch& batch : batches_) {
            for (const Task& task : batch.tasks) {
                if (task.timing) visit(*task.system, *task.timing);
            }
        }
    }

private:
    using Duration = std::chrono::nanoseconds;

    /// Waking a thread costs some microseconds, so less work than this stays where it is.
    static constexpr Duration WORTH_A_THREAD = std::chrono::microseconds(25);
    /// A batch is timed once in this many runs, since the clock costs more than a small system.
    static constexpr unsigned TIMING_PERIOD = 16;

    struct Task {
        /// Null for a place that nothing fills.
        System* system = nullptr;
        /// Indices in the batch, all higher than this task's.
        std::vector<std::size_t> successors;
        std::size_t predecessors = 0;
        /// When last timed. Until then it is assumed to be worth a thread.
        Duration cost = WORTH_A_THREAD;
        /// While deciding on threads: the heavy work that must come before it.
        Duration start{};
        /// When last timed, unless it was skipped.
        std::optional<Timing> timing;
    };

    struct Batch {
        std::vector<Task> tasks;
        /// For each task in a parallel run, how many of its predecessors have yet to finish.
        std::vector<std::atomic<std::size_t>> waiting;
        bool is_worth_threads = false;
    };

    class ParallelRun;

    static Batch make_batch(const PhaseGraph& graph, std::span<const PhaseGraph::NodeId> nodes);
    static void decide_on_threads(Batch& batch);
    void run_task(Task& task, World& world, float dt, bool is_timed) const;

    Phase phase_;
    std::vector<Batch> batches_;
    unsigned runs_ = 0;
};

} // namespace keel::detail
