// Applies queued commands to the archetypes, one row at a time. A game's commands jump between tables and
// between verbs, so there are no batches to find. What they wait on is memory, which is asked for ahead.
#include "values.hpp"

#include <keel/core/detail/prefetch.hpp>
#include <keel/ecs/detail/storage.hpp>

namespace keel::detail {

class Storage::Changes {
public:
    Changes(Storage& storage, const Rows& queued)
        : storage_(storage), queued_(queued.entities(), queued.size()) {}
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

    /// Asks for the slot of a later command, and for the row of a nearer one, whose slot has come by now.
    /// It looks past the end of the run, at the next runs of the same kind.
    void read_ahead(std::size_t command) const {
        constexpr std::size_t LEAD = 6;
        if (command + 2 * LEAD >= queued_.size()) return;
        const std::span<const Slot> slots = storage_.entities.slots();
        if (const std::size_t id = queued_[command + 2 * LEAD].id(); id < slots.size()) prefetch(&slots[id]);
        const Slot& slot = storage_.slot_of(queued_[command + LEAD]);
        for (const Column& column : storage_.archetypes_[slot.archetype]->rows_.columns())
            prefetch(column.at(slot.row));
    }

    /// All that can fail is done here, before any row moves.
    void make_room(Archetype& archetype, std::size_t count) {
        if (!archetype.rows_.has_room_for(count)) [[unlikely]]
            storage_.grow(archetype, count);
        if (archetype.rank_ >= storage_.used_count_ && !archetype.is_local()) [[unlikely]]
            storage_.rank_next(archetype);
    }

    /// The same for a row that will gain or lose `record`'s type.
    ComponentRecord::Edge make_room(std::uint32_t from, ComponentRecord& record) {
        const bool is_known = from < record.edges.size() && record.edges[from].to;
        const auto edge = is_known ? record.edges[from] : storage_.create_edge(record, from);
        make_room(*edge.to, 1);
        return edge;
    }

    /// Returns the first of the new rows.
    static std::uint32_t append_rows(Archetype& archetype, std::size_t count) {
        const std::size_t first = archetype.size();
        archetype.rows_.set_size(first + count);
        ++archetype.version_;
        return static_cast<std::uint32_t>(first);
    }

    void despawn(Entity entity, Archetype& from, std::uint32_t row) {
        const std::size_t last = drop_id(from, row);
        storage_.table_of(from).release(entity);
        for (const Column& column : from.rows_.columns().subspan(1)) discard_value(column, row, last);
    }

    /// Moves an entity along the edge on which it gains or loses `record`'s type. A gained value is left for
    /// the caller to make.
    void cross_edge(Entity entity, Slot slot, ComponentRecord& record) {
        Archetype& from = *storage_.archetypes_[slot.archetype];
        const auto [to, odd_column] = make_room(slot.archetype, record);
        const std::size_t last = drop_id(from, slot.row);
        const std::uint32_t new_row = append_rows(*to, 1);
        storage_.table_of(from)[entity] = {entity.generation(), to->index(), new_row};
        to->rows_.entities()[new_row] = entity;
        to->admit({&entity, 1});

        const std::span<const Column> sources = from.rows_.columns();
        const std::span<const Column> targets = to->rows_.columns();
        const bool is_gaining = targets.size() > sources.size();
        const Column* target = targets.data() + 1;
        for (std::size_t source = 1; source < sources.size(); ++source) {
            if (source == odd_column && !is_gaining) {
                discard_value(sources[source], slot.row, last);
                continue;
            }
            if (source == odd_column) ++target;
            extract_value(sources[source], slot.row, last, target->at(new_row));
            ++target;
        }
    }

private:
    /// Fills the gap in the entity column, and returns the row that was the last.
    std::size_t drop_id(Archetype& from, std::uint32_t row) {
        const std::size_t last = from.size() - 1;
        Entity* const ids = from.rows_.entities();
        ids[row] = ids[last];
        storage_.table_of(from)[ids[row]].row = row;
        from.rows_.set_size(last);
        ++from.version_;
        return last;
    }

    Storage& storage_;
    std::span<const Entity> queued_;
};

std::exception_ptr Storage::take_hook_error() {
    return std::exchange(hook_error_, nullptr);
}

SpawnPlan Storage::plan_spawn(std::span<const ComponentType* const> types, const Rows& queued) {
    SpawnPlan plan{.archetype = &archetype_of(types)};
    const std::span<const Column> targets = plan.archetype->rows_.columns();
    for (const Column& column : queued.columns())
        plan.columns.push_back(&*std::ranges::find(targets, column.type, &Column::type));
    for (const ComponentType* type : plan.archetype->types()) plan.records.push_back(find(*type));
    return plan;
}

void Storage::spawn(const SpawnPlan& plan, Rows& queued, std::size_t& next, std::size_t last) {
    /// From this many, a level that fills an empty table hands its columns over, and is not in memory twice.
    constexpr std::size_t TRADED_ROWS = 1024;
    Archetype& archetype = *plan.archetype;
    Changes changes(*this);
    changes.make_room(archetype, last - next);
    const std::size_t first = std::exchange(next, last);
    const std::span<const Entity> spawned(queued.entities() + first, last - first);
    std::uint32_t row = Changes::append_rows(archetype, spawned.size());
    if (row == 0 && spawned.size() == queued.size() && spawned.size() >= TRADED_ROWS) {
        archetype.rows_.trade_columns(queued);
        publish_columns(archetype);
    } else {
        for (auto target = plan.columns.begin(); const Column& column : queued.columns()) {
            std::byte* const to = (*target++)->at(row);
            if (spawned.size() == 1)
                relocate_value(column, to, column.at(first));
            else
                relocate_values(*column.type, to, column.at(first), spawned.size());
        }
    }
    EntityTable& slots = table_of(archetype);
    const std::uint32_t index = archetype.index();
    for (const Entity entity : spawned) slots[entity] = {entity.generation(), index, row++};
    archetype.admit(spawned);

    for (const ComponentRecord* record : plan.records) {
        if (record->on_add.empty()) continue;
        for (const Entity entity : spawned) changes.run_hooks(record->on_add, entity);
    }
}

void Storage::despawn(const Rows& queued, std::size_t& next, std::size_t last) {
    Changes changes(*this, queued);
    const std::size_t first = std::exchange(next, last);
    // The entities that really die are packed at the front of the run, for the hooks.
    Entity* const listed = queued.entities();
    std::size_t dead_end = first;
    for (std::size_t at = first; at < last; ++at) {
        changes.read_ahead(at);
        const Entity entity = listed[at];
        const Slot slot = slot_of(entity);
        if (slot.archetype == NOWHERE) continue;
        Archetype& from = *archetypes_[slot.archetype];
        if (from.has_remove_hooks_) changes.run_remove_hooks(from, entity);
        changes.despawn(entity, from, slot.row);
        listed[dead_end++] = entity;
    }
    if (dead_end > first)
        changes.run_hooks(on_despawn_, std::span<const Entity>(listed + first, listed + dead_end));
}

void Storage::put(ComponentRecord& record, const Rows& queued, std::size_t& next, std::size_t last,
                  bool may_add) {
    Changes changes(*this, queued);
    const ComponentType& type = *record.type;
    const Column& values = queued.columns().back();
    for (; next < last; ++next) {
        changes.read_ahead(next);
        const Entity entity = queued.entities()[next];
        const Slot& slot = slot_of(entity);
        const bool is_new = record.columns[slot.archetype] == nullptr;
        if (slot.archetype == NOWHERE || (is_new && !may_add)) {
            destroy_values(type, values.at(next), 1);
            continue;
        }
        const auto stored = [&] { return record.columns[slot.archetype] + slot.row * type.size; };
        if (is_new) {
            changes.cross_edge(entity, slot, record);
        } else {
            lender_of(record).lend(slot.archetype);
            destroy_values(type, stored(), 1);
        }
        if (type.size > 0) relocate_value(values, stored(), values.at(next));
        changes.run_hooks(is_new ? record.on_add : record.on_write, entity);
    }
}

void Storage::remove(ComponentRecord& record, const Rows& queued, std::size_t& next, std::size_t last) {
    Changes changes(*this, queued);
    for (; next < last; ++next) {
        changes.read_ahead(next);
        const Entity entity = queued.entities()[next];
        const Slot slot = slot_of(entity);
        if (!record.columns[slot.archetype]) continue;
        if (!record.on_remove.empty()) {
            // Once the hooks have run, the removal must not fail.
            changes.make_room(slot.archetype, record);
            changes.run_hooks(record.on_remove, entity);
        }
        changes.cross_edge(entity, slot, record);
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
