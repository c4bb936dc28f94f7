#pragma once

#include <keel/ecs/detail/storage.hpp>
#include <keel/ecs/detail/workers.hpp>

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace keel::detail {

/// A query's terms, with their types erased.
struct QueryShape {
    std::span<const ComponentType* const> yielded;
    std::span<const ComponentType* const> required;
    std::span<const ComponentType* const> excluded;
};

/// Consecutive rows of one archetype.
struct RowRun {
    std::uint32_t archetype = NOWHERE;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct RowPlace {
    std::uint32_t archetype = NOWHERE;
    std::uint32_t row = 0;
};

/// The cached part of a query. Storage offers it each new archetype, so it is always up to date.
class QueryState {
public:
    /// `par_each` hands out this many rows at a time, whatever the number of threads.
    static constexpr std::uint32_t BLOCK_ROWS = 256;

    QueryState(Storage& storage, const QueryShape& shape);
    ~QueryState();

    /// After this, one `offer` cannot fail.
    void make_room_for_offer();
    /// Each archetype in turn, by index.
    void offer(const Archetype& archetype);
    /// `order` has all of the simulation's that were offered.
    void follow_order(std::span<Archetype* const> order);
    /// Moves one that has had no rows to just after those that have, whose ranks are below `rank`.
    void promote(const Archetype& archetype, std::size_t rank);

    Storage& storage() const { return storage_; }
    std::span<const Archetype* const> archetypes() const {
        return std::span(archetypes_).first(sees_local() ? archetypes_.size() : simulated_count_);
    }
    bool matches(std::uint32_t archetype) const {
        const Match match = matches_[archetype];
        if (match == Match::Always) [[likely]]
            return true;
        return match == Match::IfLocalIsSeen && sees_local();
    }
    bool contains(Entity entity) const { return matches(storage_.slot_of(entity).archetype); }
    /// Notes that all of its rows are handed out for writing.
    void lend() const { lent_.store(storage_.epoch, std::memory_order_relaxed); }
    /// For one row at a time.
    Lender lender() { return {lent_tables_.data(), storage_.epoch}; }
    /// When any of that table's rows were last handed out.
    Epoch lent(std::uint32_t archetype) const;
    /// The record of the yielded term with this index.
    ComponentRecord& record(std::size_t term) const { return *yielded_[term]; }
    std::span<ComponentRecord* const> records() const { return yielded_; }
    std::size_t count() const;
    /// NULL_ENTITY if none matches.
    Entity lowest_entity() const;
    /// Notes that the yielded term with this index, of a Watched type, is handed out for writing in every
    /// row.
    void expose(std::size_t term) const;
    /// Throws, naming `query`, unless exactly one matches.
    Entity only_entity(std::string_view query) const;

    /// The matching rows by ascending entity id. Listed again only after rows came or went.
    std::span<const RowPlace> rows_by_id();
    std::vector<Entity> entities_by_id();
    void for_each_block(Workers& workers, const std::function<void(RowRun)>& body) const;
    /// Calls `run_blocks` with ranges that together are [0, blocks), under the rules of a `par_each`.
    void in_parallel(Workers& workers, std::size_t blocks,
                     const std::function<void(std::size_t, std::size_t)>& run_blocks) const;

private:
    enum class Match : std::uint8_t { Never, Always, IfLocalIsSeen };

    struct IdOrder {
        std::vector<RowPlace> rows;
        /// The sum of the archetypes' versions when `rows` was listed.
        std::atomic<std::uint64_t> version = 0;
    };

    bool sees_local() const { return !storage_.is_simulating || shows_local_to_ticks_; }
    /// Returns the end of what it wrote, where there must be room for one more.
    RowPlace* list_by_id(std::span<const Archetype* const> tables, const EntityTable& entities,
                         RowPlace* next);

    Storage& storage_;
    const QueryShape& shape_;
    std::vector<ComponentRecord*> yielded_;
    /// The simulation's, and then the local ones.
    std::vector<const Archetype*> archetypes_;
    std::size_t simulated_count_ = 0;
    /// By archetype index.
    std::vector<Match> matches_;
    bool shows_local_to_ticks_ = false;
    mutable std::atomic<Epoch> lent_{};
    /// By archetype index.
    std::vector<Lender::Stamp> lent_tables_;

    /// Without local entities, and with them.
    std::array<IdOrder, 2> orders_;
    /// What a rebuild needs. Systems that only read may ask for the order at the same moment.
    struct Rebuild;
    std::unique_ptr<Rebuild> rebuild_;
};

[[noreturn]] void throw_no_row(std::string_view query, Entity entity);

/// While one exists, a flush is an error.
class IterationGuard {
public:
    IterationGuard() = default;
    explicit IterationGuard(Storage& storage) : iterations_(&storage.iterations) { count(1); }
    IterationGuard(const IterationGuard& other) : iterations_(other.iterations_) { count(1); }
    IterationGuard(IterationGuard&& other) noexcept
        : iterations_(std::exchange(other.iterations_, nullptr)) {}
    IterationGuard& operator=(IterationGuard other) noexcept {
        std::swap(iterations_, other.iterations_);
        return *this;
    }
    ~IterationGuard() { count(-1); }

private:
    void count(int change) const {
        if (iterations_) iterations_->fetch_add(change, std::memory_order_relaxed);
    }

    std::atomic<int>* iterations_ = nullptr;
};

} // namespace keel::detail
