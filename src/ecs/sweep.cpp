#include <keel/ecs/detail/sweep.hpp>

#include <algorithm>

namespace keel::detail {
namespace {

/// Fewer rows are likely to be in the cache already.
constexpr std::size_t UNCACHED_ROWS = 262'144;
/// Along a table of this many, the processor's own fetching keeps up.
constexpr std::size_t LONG_TABLE_ROWS = 16'384;
constexpr std::size_t STEP_ROWS = 128;
constexpr std::size_t LEAD_ROWS = 512;
constexpr std::size_t CACHE_LINE = 64;
/// On some processors, a burst of requests for the first-level cache is slower than making none.
constexpr int SECOND_LEVEL_CACHE = 2;

/// A loop seldom reads every row's entity, or the whole of a wide component.
bool is_worth_fetching(const ComponentType& type) {
    return &type != &component_type<Entity> && type.size <= CACHE_LINE;
}

} // namespace

bool Sweep::start_reading_ahead() {
    const std::size_t rows = state_.count();
    if (rows < UNCACHED_ROWS) return false;
    const auto tables = std::ranges::count_if(state_.archetypes(), &Archetype::size);
    if (rows >= static_cast<std::size_t>(tables) * LONG_TABLE_ROWS) return false;
    scout_ = visitor_;
    fetch(LEAD_ROWS);
    return true;
}

RowRun Sweep::next_step() {
    const RowRun step = visitor_.take(STEP_ROWS);
    fetch(step.count);
    return step;
}

void Sweep::fetch(std::size_t rows) {
    for (RowRun run = scout_.take(rows); run.count > 0; run = scout_.take(rows -= run.count)) {
        for (const ComponentRecord* record : state_.records()) {
            const std::byte* column = record->columns[run.archetype];
            if (!column || !is_worth_fetching(*record->type)) continue;
            const std::size_t size = record->type->size;
            for (std::size_t at = run.first * size; at < (run.first + run.count) * size; at += CACHE_LINE)
                __builtin_prefetch(column + at, 0, SECOND_LEVEL_CACHE);
        }
    }
}

} // namespace keel::detail
