#pragma once

#include <keel/ecs/changes.hpp>
#include <keel/ecs/detail/query_iterators.hpp>

#include <optional>
#include <vector>

namespace keel {

/// The entities that match `Terms`, each of which is `Entity`, `T`, `const T`, `Optional<T>`, `With<...>`,
/// `Without<...>` or, in a system's parameter, `Changed<T>` or `Added<T>`. A query is a small handle: copy it
/// freely, and keep it as long as its world, or with those last two until the system returns. In a tick it
/// passes local entities by, unless a term names `Local`. Elsewhere they come after the others.
template <class... Terms>
class Query {
    using Signature = detail::Signature<Terms...>;
    using Cursor = detail::Cursor<typename Signature::Yielded>;

public:
    /// A tuple with a reference for each component, a pointer for each Optional and a value for Entity. When
    /// Entity is all that is yielded, it comes bare.
    using Row = typename Cursor::Row;
    static constexpr bool IS_READ_ONLY = Cursor::IS_READ_ONLY;
    static constexpr bool IS_WATCHING = (detail::WatchingTerm<Terms> || ...);

    Query(detail::Storage& storage, detail::Workers& workers)
        : state_(&storage.query(Signature::SHAPE)), workers_(&workers) {
        static_assert(!IS_WATCHING, "Changed and Added go by what a system last saw: take this query as a "
                                    "parameter of the system");
    }
    Query(detail::QueryState& state, detail::Workers& workers, detail::Selection& selection)
        : state_(&state), workers_(&workers), selection_(&selection) {}

    /// Calls `body` with the terms of each row, in storage order, or by ascending id with Changed or Added.
    /// The fastest loop.
    template <class Fn>
    void each(Fn&& body) const {
        const detail::IterationGuard guard = start<Fn>();
        if constexpr (IS_WATCHING) {
            for (const auto [archetype, row] : rows().rows_by_id()) run(body, {archetype, row, 1});
        } else {
            for (const Archetype* table : state_->archetypes())
                run(body, {table->index(), 0, static_cast<std::uint32_t>(table->size())});
        }
    }

    /// `each` on all of the world's threads. The body may write only its own row; commands and events from
    /// inside it are errors.
    template <class Fn>
    void par_each(Fn&& body) const {
        const detail::IterationGuard guard = start<Fn>();
        rows().for_each_block(*workers_, [&](detail::RowRun block) { run(body, block); });
    }

    /// For each archetype that has rows, a tuple of one std::span a term. An absent Optional's is empty.
    detail::ColumnRange<Cursor> columns() const {
        static_assert(!IS_WATCHING, "the rows that pass Changed or Added do not lie together: use each()");
        return detail::ColumnRange<Cursor>(*state_);
    }

    /// Range-for goes by ascending entity id.
    detail::RowIterator<Cursor> begin() const {
        Cursor::expose(*state_);
        return {*state_, rows().rows_by_id()};
    }
    detail::RowIterator<Cursor> end() const { return {}; }

    /// The row of `entity`, if it matches.
    std::optional<Row> get(Entity entity) const {
        // First, where a loop can hoist it.
        [[maybe_unused]] const detail::Lender lender = state_->lender();
        const detail::Slot& slot = state_->storage().slot_of(entity);
        if (IS_WATCHING ? !contains(entity) : !state_->matches(slot.archetype)) return std::nullopt;
        if constexpr (Cursor::IS_LENT) lender.lend(slot.archetype);
        Cursor::expose(*state_, entity);
        return Cursor(*state_, slot.archetype).row(slot.row);
    }

    /// The row with the lowest id, if there is one.
    std::optional<Row> first() const { return get(rows().lowest_entity()); }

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
        return at<T>(rows().only_entity(type_name<Query>()));
    }

    bool contains(Entity entity) const { return rows().contains(entity); }
    std::size_t count() const { return rows().count(); }
    bool empty() const { return count() == 0; }
    /// By ascending id.
    std::vector<Entity> entities() const { return rows().entities_by_id(); }
    /// In storage order, with those that are now empty.
    std::vector<const Archetype*> archetypes() const {
        return {state_->archetypes().begin(), state_->archetypes().end()};
    }

private:
    auto& rows() const {
        if constexpr (IS_WATCHING)
            return *selection_;
        else
            return *state_;
    }

    template <class Fn>
    detail::IterationGuard start() const {
        static_assert(Cursor::template IS_BODY<Fn>,
                      "the function takes one parameter for each term that is not a filter, in order: "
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
    void run(Fn& body, detail::RowRun block) const {
        Cursor(*state_, block.archetype).run(body, block.first, std::size_t{block.first} + block.count);
    }

    detail::QueryState* state_;
    detail::Workers* workers_;
    detail::Selection* selection_ = nullptr;
};

} // namespace keel
