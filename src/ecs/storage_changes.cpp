// Applies runs of queued commands to the archetypes.
#include "ecs/values.hpp"

#include <keel/ecs/detail/storage.hpp>

namespace keel::detail {

template <class Hooks, class Subject>
void Storage::run_hooks(const Hooks& hooks, Subject subject) {
    for (const auto& hook : hooks) {
        try {
            hook(*world, subject);
        } catch (...) {
            if (!hook_error_) hook_error_ = std::current_exception();
        }
    }
}

std::exception_ptr Storage::take_hook_error() {
    return std::exchange(hook_error_, nullptr);
}

inline std::size_t Storage::append_rows(Archetype& archetype, std::size_t count) {
    if (!archetype.rows_.has_room_for(count)) grow(archetype, count);
    const std::size_t first = archetype.size();
    archetype.rows_.set_size(first + count);
    ++archetype.version_;
    return first;
}

/// Fills `row`, whose values are gone, with the last row.
inline void Storage::close_gap(Archetype& archetype, std::uint32_t row) {
    Rows& rows = archetype.rows_;
    const std::size_t last = rows.size() - 1;
    if (row != last) {
        const Entity moved = rows.entities()[row] = rows.entities()[last];
        entities[moved.id()].row = row;
        for (const Column& column : rows.columns().subspan(1))
            relocate_value(column, column.at(row), column.at(last));
    }
    rows.set_size(last);
    ++archetype.version_;
}

inline ComponentRecord::Edge Storage::edge(ComponentRecord& record, std::uint32_t from) {
    if (from < record.edges.size() && record.edges[from].to) return record.edges[from];
    return create_edge(record, from);
}

/// A gained column is left for the caller to fill; a lost one's value is already destroyed.
inline void Storage::move_row(Slot& slot, ComponentRecord::Edge edge) {
    Archetype& from = *archetypes_[slot.archetype];
    const std::size_t row = append_rows(*edge.to, 1);
    const std::span<const Column> sources = from.rows_.columns();
    const std::span<const Column> targets = edge.to->rows_.columns();
    const bool is_gaining = targets.size() > sources.size();

    edge.to->rows_.entities()[row] = from.rows_.entities()[slot.row];
    for (std::size_t shared = 1; shared < std::min(sources.size(), targets.size()); ++shared) {
        const std::size_t in_larger = shared < edge.column ? shared : shared + 1;
        const Column& source = sources[is_gaining ? shared : in_larger];
        relocate_value(source, targets[is_gaining ? in_larger : shared].at(row), source.at(slot.row));
    }
    close_gap(from, slot.row);
    slot.archetype = edge.to->index();
    slot.row = static_cast<std::uint32_t>(row);
}

void Storage::spawn(Archetype& archetype, const Rows& queued, std::size_t first, std::size_t last) {
    const std::span<const Entity> spawned(queued.entities() + first, last - first);
    auto row = static_cast<std::uint32_t>(append_rows(archetype, spawned.size()));
    const std::uint32_t index = archetype.index();
    for (const Column& column : queued.columns()) {
        std::byte* to = find(*column.type)->columns[index] + row * column.stride;
        relocate_values(*column.type, to, column.at(first), spawned.size());
    }
    for (const Entity entity : spawned) entities[entity.id()] = {entity.generation(), index, row++};

    for (const ComponentType* type : archetype.types()) {
        const std::list<ComponentHook>& hooks = find(*type)->on_add;
        if (hooks.empty()) continue;
        for (const Entity entity : spawned) run_hooks(hooks, entity);
    }
}

void Storage::run_remove_hooks(const Archetype& archetype, Entity entity) {
    // NOLINTNEXTLINE(modernize-loop-convert): a hook may add to the list.
    for (std::size_t i = 0; i < hooked_on_remove_.size(); ++i) {
        const ComponentRecord& record = *hooked_on_remove_[i];
        if (record.columns[archetype.index()]) run_hooks(record.on_remove, entity);
    }
}

void Storage::despawn(const Rows& queued, std::size_t first, std::size_t last) {
    // The entities that really die are packed at the front of the run, for the hooks.
    Entity* const listed = queued.entities() + first;
    std::size_t died = 0;
    for (const Entity entity : std::span(listed, last - first)) {
        const Slot slot = entities.find(entity);
        if (slot.archetype == NOWHERE) continue;
        Archetype& archetype = *archetypes_[slot.archetype];
        if (archetype.has_remove_hooks_) run_remove_hooks(archetype, entity);
        entities.release(entity.id());
        for (const Column& column : archetype.rows_.columns().subspan(1))
            destroy_values(*column.type, column.at(slot.row), 1);
        close_gap(archetype, slot.row);
        listed[died++] = entity;
    }
    if (died > 0) run_hooks(on_despawn_, std::span<const Entity>(listed, died));
}

void Storage::add(ComponentRecord& record, const Rows& queued, std::size_t first, std::size_t last) {
    const ComponentType& type = *record.type;
    const Column& values = queued.columns().back();
    for (std::size_t i = first; i < last; ++i) {
        const Entity entity = queued.entities()[i];
        if (entities.find(entity).archetype == NOWHERE) {
            destroy_values(type, values.at(i), 1);
            continue;
        }
        Slot& slot = entities[entity.id()];
        const bool is_new = record.columns[slot.archetype] == nullptr;
        if (is_new) move_row(slot, edge(record, slot.archetype));
        if (type.size > 0) {
            std::byte* stored = record.columns[slot.archetype] + slot.row * type.size;
            if (!is_new) destroy_values(type, stored, 1);
            relocate_value(values, stored, values.at(i));
        }
        const std::list<ComponentHook>& hooks = is_new ? record.on_add : record.on_write;
        if (!hooks.empty()) run_hooks(hooks, entity);
    }
}

void Storage::remove(ComponentRecord& record, const Rows& queued, std::size_t first, std::size_t last) {
    const ComponentType& type = *record.type;
    for (const Entity entity : std::span(queued.entities() + first, last - first)) {
        if (!record.columns[entities.find(entity).archetype]) continue;
        if (!record.on_remove.empty()) run_hooks(record.on_remove, entity);
        Slot& slot = entities[entity.id()];
        destroy_values(type, record.columns[slot.archetype] + slot.row * type.size, 1);
        move_row(slot, edge(record, slot.archetype));
    }
}

void Storage::report_exposed_writes() {
    // NOLINTNEXTLINE(modernize-loop-convert): a hook may register a type.
    for (std::size_t i = 0; i < records().size(); ++i) {
        ComponentRecord& record = *records()[i];
        if (!record.was_exposed.load(std::memory_order_relaxed)) continue;
        for (const auto& archetype : archetypes_) {
            if (!record.columns[archetype->index()]) continue;
            for (const Entity entity : archetype->entities()) run_hooks(record.on_write, entity);
        }
        record.was_exposed = false;
    }
}

} // namespace keel::detail
