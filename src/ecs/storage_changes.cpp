// Applies runs of queued commands to the archetypes. Neighbouring commands mostly take their entities from
// one archetype, so they go in batches: first the ids, then one tight loop for each column.
#include "values.hpp"

#include <keel/ecs/detail/storage.hpp>

#include <array>

namespace keel::detail {

namespace {

/// When all of one table's rows go to an empty one, the two exchange their columns instead of copying. Short
/// ones are still copied, which keeps a small table's memory its own.
bool is_worth_trading(std::size_t moved, std::size_t in_source, std::size_t in_target) {
    return moved >= 1024 && moved == in_source && in_target == 0;
}

} // namespace

class Storage::Changes {
public:
    explicit Changes(Storage& storage) : storage_(storage) {}

    static bool is_local(Entity entity) { return entity.is_local(); }
    static bool is_local(std::span<const Entity> of_one_side) { return of_one_side.front().is_local(); }

    template <class Function, class Subject>
    void run_hooks(const Hooks<Function>& hooks, Subject subject) {
        for (const auto& [hook, options] : hooks) {
            if (is_local(subject) && !options.local_too) continue;
            try {
                hook(*storage_.world, subject);
            } catch (...) {
                if (!storage_.hook_error_) storage_.hook_error_ = std::current_exception();
            }
        }
    }

    void run_remove_hooks(const Archetype& archetype, Entity entity) {
        // NOLINTNEXTLINE(modernize-loop-convert): a hook may add to the list.
        for (std::size_t i = 0; i < storage_.hooked_on_remove_.size(); ++i) {
            const ComponentRecord& record = *storage_.hooked_on_remove_[i];
            if (record.columns[archetype.index()]) run_hooks(record.on_remove, entity);
        }
    }

    /// All that can fail is done here, before any row moves.
    void make_room(Archetype& archetype, std::size_t count) {
        if (!archetype.rows_.has_room_for(count)) storage_.grow(archetype, count);
        if (!archetype.is_local() && archetype.rank_ >= storage_.used_count_) storage_.rank_next(archetype);
    }

    /// The same for rows that will gain or lose `record`'s type.
    ComponentRecord::Edge make_room(const Archetype& from, ComponentRecord& record, std::size_t count) {
        const bool is_known = from.index() < record.edges.size() && record.edges[from.index()].to;
        const auto edge = is_known ? record.edges[from.index()] : storage_.create_edge(record, from.index());
        make_room(*edge.to, count);
        return edge;
    }

    /// Returns the first of the new rows.
    static std::uint32_t append_rows(Archetype& archetype, std::size_t count) {
        const std::size_t first = archetype.size();
        archetype.rows_.set_size(first + count);
        ++archetype.version_;
        return static_cast<std::uint32_t>(first);
    }

    /// Despawns as many of the first of `listed` as are in `from`, and returns how many that was.
    std::size_t despawn_batch(Archetype& from, std::span<const Entity> listed) {
        EntityTable& slots = storage_.table_of(from);
        const Taken taken =
            take_ids(from, listed, tail_in(from, listed), [&](Entity entity) { slots.release(entity); });
        for (const Column& column : from.rows_.columns().subspan(1)) take_values(column, taken, nullptr);
        return taken.count;
    }

    /// The same for gaining or losing `record`'s type. A gained column is left for the caller to fill.
    std::size_t move_batch(Archetype& from, ComponentRecord& record, std::span<const Entity> listed) {
        const std::size_t tail = tail_in(from, listed);
        const auto [to, odd_column] =
            make_room(from, record, tail > 0 ? tail : std::min({listed.size(), rows_.size(), from.size()}));

        EntityTable& slots = storage_.table_of(from);
        Slot next{.archetype = to->index(), .row = static_cast<std::uint32_t>(to->size())};
        const Taken taken = take_ids(from, listed, tail, [&](Entity entity) {
            slots[entity] = {entity.generation(), next.archetype, next.row++};
        });
        to->admit(listed.first(taken.count));
        const std::size_t first = append_rows(*to, taken.count);
        if (taken.rows.empty() && is_worth_trading(taken.count, taken.size_before, first)) {
            if (std::byte* lost = record.columns[from.index()])
                destroy_values(*record.type, lost, taken.count);
            to->rows_.trade_columns(from.rows_);
            storage_.publish_columns(from);
            storage_.publish_columns(*to);
            return taken.count;
        }
        std::copy_n(listed.data(), taken.count, to->rows_.entities() + first);

        const std::span<const Column> sources = from.rows_.columns();
        const std::span<const Column> targets = to->rows_.columns();
        const bool is_gaining = targets.size() > sources.size();
        for (std::size_t source = 1; source < sources.size(); ++source) {
            const std::size_t target = source < odd_column ? source : is_gaining ? source + 1 : source - 1;
            const bool is_lost = !is_gaining && source == odd_column;
            take_values(sources[source], taken, is_lost ? nullptr : targets[target].at(first));
        }
        return taken.count;
    }

private:
    /// Rows that left a table one after another, each replaced by what was then its last.
    struct Taken {
        /// Empty if they were the table's last rows, in order.
        std::span<const std::uint32_t> rows{};
        std::size_t count = 0;
        std::size_t size_before = 0;
    };

    /// How many of the first of `listed` are exactly the last rows of `from`, as when a game acts on all that
    /// a query found. Those leave no holes to fill. A long run is only searched once.
    std::size_t tail_in(const Archetype& from, std::span<const Entity> listed) {
        if (std::exchange(searched_, &from) == &from) return 0;
        const auto tail = from.entities().subspan(storage_.slot_of(listed[0]).row);
        const bool is_listed =
            tail.size() <= listed.size() && std::ranges::equal(tail, listed.first(tail.size()));
        return is_listed ? tail.size() : 0;
    }

    /// `tail` is from `tail_in`, and `leave` gives each entity its new slot.
    template <class Leave>
    Taken take_ids(Archetype& from, std::span<const Entity> listed, std::size_t tail, Leave leave) {
        EntityTable& slots = storage_.table_of(from);
        const std::uint32_t index = from.index();
        Taken taken{.count = tail, .size_before = from.size()};
        if (taken.count > 0) {
            for (const Entity entity : listed.first(taken.count)) leave(entity);
        } else {
            Entity* const ids = from.rows_.entities();
            std::size_t count = 0;
            for (const Entity entity : listed.first(std::min(listed.size(), rows_.size()))) {
                const Slot& slot = slots.find(entity);
                if (slot.archetype != index) break;
                const std::uint32_t row = slot.row;
                rows_[count++] = row;
                const Entity last = ids[taken.size_before - count];
                ids[row] = last;
                slots[last].row = row;
                leave(entity);
            }
            taken.rows = std::span(rows_).first(count);
            taken.count = count;
        }
        from.rows_.set_size(taken.size_before - taken.count);
        ++from.version_;
        return taken;
    }

    /// Moves the taken values to consecutive places at `to`, or destroys them if it is null.
    static void take_values(const Column& column, const Taken& taken, std::byte* to) {
        if (taken.rows.empty()) {
            std::byte* const tail = column.at(taken.size_before - taken.count);
            return to ? relocate_values(*column.type, to, tail, taken.count)
                      : destroy_values(*column.type, tail, taken.count);
        }
        if (!to && column.type->destroy) {
            for (std::size_t last = taken.size_before; const std::uint32_t row : taken.rows) {
                column.type->destroy(column.at(row), 1);
                if (row != --last) relocate_values(*column.type, column.at(row), column.at(last), 1);
            }
            return;
        }
        with_relocator(column, [&, local = column](auto relocate) {
            std::byte* last = local.at(taken.size_before);
            for (std::byte* next = to; const std::uint32_t row : taken.rows) {
                if (next) relocate(std::exchange(next, next + local.stride), local.at(row));
                last -= local.stride;
                if (local.at(row) != last) relocate(local.at(row), last);
            }
        });
    }

    Storage& storage_;
    const Archetype* searched_ = nullptr;
    std::array<std::uint32_t, 512> rows_;
};

namespace {

/// A hook must see the world between two commands, so it makes batches of one.
std::span<const Entity> next_batch(const Rows& queued, std::size_t first, std::size_t last, bool has_hooks) {
    return {queued.entities() + first, has_hooks ? 1 : last - first};
}

} // namespace

std::exception_ptr Storage::take_hook_error() {
    return std::exchange(hook_error_, nullptr);
}

void Storage::spawn(Archetype& archetype, Rows& queued, std::size_t& next, std::size_t last) {
    Changes changes(*this);
    changes.make_room(archetype, last - next);
    const std::size_t first = std::exchange(next, last);
    const std::span<const Entity> spawned(queued.entities() + first, last - first);
    std::uint32_t row = Changes::append_rows(archetype, spawned.size());
    const std::uint32_t index = archetype.index();
    if (is_worth_trading(spawned.size(), queued.size(), row)) {
        archetype.rows_.trade_columns(queued);
        publish_columns(archetype);
    } else {
        for (const Column& column : queued.columns()) {
            std::byte* to = find(*column.type)->columns[index] + row * column.stride;
            relocate_values(*column.type, to, column.at(first), spawned.size());
        }
    }
    EntityTable& slots = table_of(archetype);
    for (const Entity entity : spawned) slots[entity] = {entity.generation(), index, row++};
    archetype.admit(spawned);

    for (const ComponentType* type : archetype.types()) {
        const Hooks<ComponentHook>& hooks = find(*type)->on_add;
        if (hooks.empty()) continue;
        for (const Entity entity : spawned) changes.run_hooks(hooks, entity);
    }
}

void Storage::despawn(const Rows& queued, std::size_t& next, std::size_t last) {
    Changes changes(*this);
    const std::size_t first = std::exchange(next, last);
    // The entities that really die are packed at the front of the run, for the hooks.
    Entity* const listed = queued.entities();
    std::size_t dead_end = first;
    for (std::size_t at = first; at < last;) {
        Archetype& from = *archetypes_[slot_of(listed[at]).archetype];
        if (from.index() == NOWHERE) {
            ++at;
            continue;
        }
        const bool has_hooks = from.has_remove_hooks_;
        if (has_hooks) changes.run_remove_hooks(from, listed[at]);
        const std::size_t count = changes.despawn_batch(from, next_batch(queued, at, last, has_hooks));
        if (dead_end != at) std::copy_n(listed + at, count, listed + dead_end);
        dead_end += count;
        at += count;
    }
    if (dead_end > first)
        changes.run_hooks(on_despawn_, std::span<const Entity>(listed + first, listed + dead_end));
}

void Storage::put(ComponentRecord& record, const Rows& queued, std::size_t& next, std::size_t last,
                  bool may_add) {
    Changes changes(*this);
    const ComponentType& type = *record.type;
    const Column& values = queued.columns().back();
    for (std::size_t count = 0; next < last; next += count) {
        count = 1;
        const Entity entity = queued.entities()[next];
        const Slot& slot = slot_of(entity);
        const bool is_new = record.columns[slot.archetype] == nullptr;
        if (slot.archetype == NOWHERE || (is_new && !may_add)) {
            destroy_values(type, values.at(next), 1);
            continue;
        }
        const auto stored = [&] { return record.columns[slot.archetype] + slot.row * type.size; };
        if (is_new) {
            count = changes.move_batch(*archetypes_[slot.archetype], record,
                                       next_batch(queued, next, last, !record.on_add.empty()));
        } else {
            lender_of(record).lend(slot.archetype);
            destroy_values(type, stored(), 1);
        }
        if (type.size > 0) relocate_values(type, stored(), values.at(next), count);
        changes.run_hooks(is_new ? record.on_add : record.on_write, entity);
    }
}

void Storage::remove(ComponentRecord& record, const Rows& queued, std::size_t& next, std::size_t last) {
    Changes changes(*this);
    while (next < last) {
        const Entity entity = queued.entities()[next];
        Archetype& from = *archetypes_[slot_of(entity).archetype];
        if (!record.columns[from.index()]) {
            ++next;
            continue;
        }
        const bool has_hooks = !record.on_remove.empty();
        if (has_hooks) {
            // Once the hooks have run, the removal must not fail.
            changes.make_room(from, record, 1);
            changes.run_hooks(record.on_remove, entity);
        }
        next += changes.move_batch(from, record, next_batch(queued, next, last, has_hooks));
    }
}

void Storage::report_exposed_writes(Side side) {
    Changes changes(*this);
    // NOLINTNEXTLINE(modernize-loop-convert): a hook may register a type.
    for (std::size_t i = 0; i < watched_.size(); ++i) {
        ComponentRecord& record = *watched_[i];
        // What a hook exposes of an earlier entity waits for the next round or flush.
        Exposures& exposed = record.exposures[side != Side::Simulation];
        for (std::size_t id = exposed.next_after(0); id != 0; id = exposed.next_after(id)) {
            const Slot& slot = table_of(side).slots()[id];
            if (record.columns[slot.archetype])
                changes.run_hooks(record.on_write, archetypes_[slot.archetype]->entities()[slot.row]);
            exposed.remove(id);
        }
    }
}

} // namespace keel::detail
