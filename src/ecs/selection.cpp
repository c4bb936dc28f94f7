#include "watch.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace keel::detail {

Selection::Selection(const Watcher& watcher, QueryState& query, std::span<const WatchTerm> terms,
                     bool writes_rows)
    : query_(query) {
    for (const WatchTerm& term : terms) {
        QueryState& tracked = term.among ? query.storage().query(*term.among) : query;
        watches_.push_back(std::make_unique<Watch>(watcher, tracked, term, writes_rows));
    }
}

Selection::~Selection() = default;

void Selection::before_run() {
    for (const auto& watch : watches_) watch->look();
    entities_.clear();
    const std::span others = std::span(watches_).subspan(1);
    watches_.front()->fresh().each([&](Entity entity) {
        if (std::ranges::all_of(others, [&](const auto& watch) { return watch->fresh().contains(entity); }))
            entities_.push_back(entity);
    });
    find_rows();
}

void Selection::after_run() {
    for (const auto& watch : watches_) watch->accept_own_writes();
}

void Selection::find_rows() {
    const Storage& storage = query_.storage();
    std::erase_if(entities_, [&](Entity entity) { return !query_.contains(entity); });
    rows_.resize(entities_.size());
    std::ranges::transform(entities_, rows_.begin(), [&](Entity entity) {
        const Slot& slot = storage.slot_of(entity);
        return RowPlace{slot.archetype, slot.row};
    });
    epoch_ = storage.epoch;
}

const std::vector<Entity>& Selection::entities_by_id() {
    if (epoch_ != query_.storage().epoch) find_rows();
    return entities_;
}

std::span<const RowPlace> Selection::rows_by_id() {
    entities_by_id();
    return rows_;
}

bool Selection::contains(Entity entity) {
    return std::ranges::binary_search(entities_by_id(), entity);
}

Entity Selection::only_entity(std::string_view query) {
    if (count() == 1) return entities_.front();
    throw Error(fmt::format(
        "single() needs exactly one entity in {}, and there are {}: use first(), or a loop", query, count()));
}

void Selection::for_each_block(Workers& workers, const std::function<void(RowRun)>& body) {
    constexpr std::size_t ROWS = QueryState::BLOCK_ROWS;
    const std::span<const RowPlace> rows = rows_by_id();
    query_.in_parallel(workers, (rows.size() + ROWS - 1) / ROWS, [&](std::size_t first, std::size_t end) {
        for (const auto [archetype, row] :
             rows.first(std::min(end * ROWS, rows.size())).subspan(first * ROWS))
            body({archetype, row, 1});
    });
}

Departures::Departures(const Watcher& watcher, const WatchTerm& term)
    : watch_(std::make_unique<Watch>(watcher, watcher.world.storage.query(*term.among), term, false)) {}

Departures::~Departures() = default;

std::span<const Entity> Departures::find() {
    watch_->look();
    std::ranges::sort(watch_->gone());
    return watch_->gone();
}

} // namespace keel::detail
