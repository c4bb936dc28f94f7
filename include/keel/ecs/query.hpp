#pragma once

#include <keel/ecs/detail/query_iterators.hpp>
#include <keel/ecs/detail/sweep.hpp>

#include <optional>
#include <vector>

namespace keel {

/// The entities that match `Terms`, each of which is `Entity`, `T`, `const T`, `Optional<T>`, `With<...>` or
/// `Without<...>`. A query is a small handle: copy it freely, and keep it as long as its world. In a
/// tick it passes local entities by, unless a term names `Local`. Elsewhere they come after the others.
template <class... Terms>
class Query {
    using Signature = detail::Signature<Terms...>;
    using Cursor = detail::Cursor<typename Signature::Yielded>;

public:
    /// A tuple with a reference for each component, a pointer for each Optional and a value for Entity. When
    /// Entity is all that is yielded, it comes bare.
    using Row = typename Cursor::Row;
    static constexpr bool IS_READ_ONLY = Cursor::IS_READ_ONLY;

    Query(detail::Storage& storage, detail::Workers& workers)
        : state_(&storage.query(Signature::SHAPE)), workers_(&workers) {}

    /// Calls `body` with the terms of each row, in storage order. The fastest loop.
    template <class Fn>
    void each(Fn&& body) const {
        const detail::IterationGuard guard = start<Fn>();
        detail::Sweep sweep(*state_);
        for (detail::RowRun rows = sweep.next(); rows.count > 0; rows = sweep.next()) run(body, rows);
    }

    /// `each` on all of the world's threads. The body may write only its own row; commands and events from
    /// inside it are errors.
    template <class Fn>
    void par_each(Fn&& body) const {
        const detail::IterationGuard guard = start<Fn>();
        state_->for_each_block(*workers_, [&](detail::RowRun block) { run(body, block); });
    }

    /// For each archetype that has rows, a tuple of one std::span a term. An absent Optional's is empty.
    detail::ColumnRange<Cursor> columns() const { return detail::ColumnRange<Cursor>(*state_); }

    /// Range-for goes by ascending entity id.
    detail::RowIterator<Cursor> begin() const {
        Cursor::expose(*state_);
        return detail::RowIterator<Cursor>(*state_);
    }
    detail::RowIterator<Cursor> end() const { return {}; }

    /// The row of `entity`, if it matches.
    std::optional<Row> get(Entity entity) const {
        // First, where a loop can hoist it.
        [[maybe_unused]] const detail::Lender lender = state_->lender();
        const detail::Slot& slot = state_->storage().slot_of(entity);
        if (!state_->matches(slot.archetype)) return std::nullopt;
        if constexpr (Cursor::IS_LENT) lender.lend(slot.archetype);
        Cursor::expose(*state_, entity);
        return Cursor(*state_, slot.archetype).row(slot.row);
    }

    /// The row with the lowest id, if there is one.
    std::optional<Row> first() const { return get(state_->lowest_entity()); }

    /// The row of `entity`, or with `at<T>` just its `T`. Throws if it does not match.
    template <class T = Row>
    decltype(auto) at(Entity entity) const {
        const std::optional<Row> row = get(entity);
        if (!row) detail::throw_no_row(type_name<Query>(), entity);
        return Cursor::template part_of<T>(*row);
    }
    /// The only row, or with `single<T>` just its `T`. Throws unless there is exactly one.
    template <class T = Row>
    decltype(auto) single() const {
        return at<T>(state_->only_entity(type_name<Query>()));
    }

    bool contains(Entity entity) const {
        return state_->matches(state_->storage().slot_of(entity).archetype);
    }
    std::size_t count() const { return state_->count(); }
    bool empty() const { return count() == 0; }
    /// By ascending id.
    std::vector<Entity> entities() const { return state_->entities_by_id(); }
    /// In storage order, with those that are now empty.
    std::vector<const Archetype*> archetypes() const {
        return {state_->archetypes().begin(), state_->archetypes().end()};
    }

private:
    template <class Fn>
    detail::IterationGuard start() const {
        static_assert(Cursor::template IS_BODY<Fn>,
                      "the function takes one parameter for each term but With and Without, in order: "
                      "Entity, T&, const T&, or T* for Optional<T>");
        if constexpr (Cursor::template IS_BODY<Fn>) {
            static_assert(!Cursor::template writes_to_a_copy<std::decay_t<std::unwrap_ref_decay_t<Fn>>>(),
                          "the function takes a writable component by value, so it would change a copy: "
                          "write T& to change it, or const T& to read it");
        }
        Cursor::expose(*state_);
        return detail::IterationGuard(state_->storage());
    }

    template <class Fn>
    void run(Fn& body, detail::RowRun rows) const {
        Cursor(*state_, rows.archetype).run(body, rows.first, std::size_t{rows.first} + rows.count);
    }

    detail::QueryState* state_;
    detail::Workers* workers_;
};

} // namespace keel
