// For the engine's own loops over many rows, where each thread gathers results that must then be joined in
// order. `par_each` cannot do that, since its blocks come in any order.
#pragma once

#include "threads/threads.hpp"

#include <keel/ecs/world.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <tuple>

namespace keel::detail {

/// One thread's share of a query's rows.
struct Slice {
    std::size_t index = 0;
    std::size_t first = 0;
    std::size_t end = 0;

    /// Calls `body(columns, first, end)` for its rows of each table, in storage order. The query's first term
    /// must not be Optional.
    template <class... Terms, class Body>
    void each_table(const Query<Terms...>& query, Body body) const {
        std::size_t before = 0;
        for (const auto columns : query.columns()) {
            const std::size_t after = before + std::get<0>(columns).size();
            if (first < after && before < end)
                body(columns, std::max(first, before) - before, std::min(end, after) - before);
            before = after;
        }
    }
};

/// Cuts rows into as many slices as are worth a thread each. How many depends on the machine, so no result
/// may.
class Slices {
public:
    /// These loops wait on memory, which a few cores keep busy.
    static constexpr std::size_t MOST = 4;
    /// Fewer rows are done before a sleeping thread has woken.
    static constexpr std::size_t FEWEST_ROWS = 8192;

    Slices(const World& world, std::size_t rows, std::size_t most = MOST)
        : pool_(world.state_->workers.pool()),
          rows_(rows),
          count_(std::clamp(rows / FEWEST_ROWS, std::size_t{1},
                            std::min(most, static_cast<std::size_t>(world.threads())))) {}

    std::size_t size() const { return count_; }
    Slice operator[](std::size_t index) const {
        return {index, rows_ * index / count_, rows_ * (index + 1) / count_};
    }

    /// Calls `body(slice)` for each, on the world's threads, and waits for all.
    template <class Body>
    void run(Body body) const {
        const auto run_some = [&](std::size_t first, std::size_t end) {
            for (std::size_t index = first; index < end; ++index) body((*this)[index]);
        };
        if (count_ == 1)
            run_some(0, 1);
        else
            pool_.for_ranges(count_, std::cref(run_some));
    }

private:
    ThreadPool& pool_;
    std::size_t rows_;
    std::size_t count_;
};

} // namespace keel::detail
