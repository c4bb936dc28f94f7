#pragma once

#include <keel/ecs/detail/query_state.hpp>

#include <limits>

namespace keel::detail {

/// Hands out a query's rows in storage order, a table at a time. A processor takes a while to start fetching
/// a column by itself, so over many short tables the rows come in steps, and the next ones are asked for.
class Sweep {
public:
    explicit Sweep(const QueryState& state)
        : state_(state),
          visitor_{state.archetypes()},
          reads_ahead_(state.archetypes().size() >= MANY_TABLES && start_reading_ahead()) {}

    /// No rows at the end.
    RowRun next() { return reads_ahead_ ? next_step() : visitor_.take(WHOLE_TABLE); }

private:
    static constexpr std::size_t MANY_TABLES = 16;
    static constexpr std::size_t WHOLE_TABLE = std::numeric_limits<std::size_t>::max();

    struct Walker {
        std::span<const Archetype* const> tables{};
        std::size_t row = 0;

        RowRun take(std::size_t most) {
            for (; !tables.empty(); tables = tables.subspan(1), row = 0) {
                const std::size_t left = tables.front()->size() - row;
                if (left == 0) continue;
                const RowRun run{tables.front()->index(), static_cast<std::uint32_t>(row),
                                 static_cast<std::uint32_t>(left < most ? left : most)};
                row += run.count;
                return run;
            }
            return {};
        }
    };

    /// False if it would not pay.
    bool start_reading_ahead();
    RowRun next_step();
    void fetch(std::size_t rows);

    const QueryState& state_;
    Walker visitor_;
    Walker scout_;
    bool reads_ahead_;
};

} // namespace keel::detail
