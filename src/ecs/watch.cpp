#include "watch.hpp"

#include "values.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace keel::detail {
namespace {

/// One for each bit of a Block's masks.
constexpr std::size_t MASK_ROWS = 64;
/// Rows that one memcmp tries to pass by, before they are looked at block by block.
constexpr std::size_t STRETCH_ROWS = 32 * MASK_ROWS;

std::uint64_t lowest_bits(std::size_t count) {
    return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// How many of a table's rows lie in the `most` from `first` on.
std::size_t rows_from(std::size_t first, std::size_t most, std::size_t size) {
    return std::min(most, size - std::min(first, size));
}

bool is_in_simulation(const Archetype& table) {
    return !table.is_local();
}

bool may_write(const Watcher& watcher, const ComponentType& type) {
    return watcher.has_captures || watcher.access.runs_alone() ||
           std::ranges::any_of(watcher.access.uses(),
                               [&](const Access::Use& use) { return use.type == &type && use.writes; });
}

} // namespace

Watch::Watch(const Watcher& watcher, QueryState& query, const WatchTerm& term, bool writes_rows)
    : world_(watcher.world),
      storage_(query.storage()),
      query_(query),
      term_(term),
      record_(query.storage().record_of(*term.type)),
      is_render_system_(watcher.is_render_system),
      writes_rows_(writes_rows),
      may_write_type_(term.find_differences != nullptr && may_write(watcher, *term.type)),
      spare_(stored_types()),
      fresh_(storage_) {
    if (term.find_differences && term.type->is_local() && !is_render_system_) {
        throw Error(
            fmt::format("a simulation system cannot take Changed<{}>, since the values of a local type "
                        "would differ in a replay: move the system to PreRender",
                        term.type->name));
    }
    spare_.make_room_for(1);
    world_.watches.push_back(this);
}

Watch::~Watch() {
    std::erase(world_.watches, this);
}

void Watch::look() {
    compare([](const Archetype&) { return true; });
    catch_up();
}

void Watch::accept_own_writes() {
    if (!may_write_type_) return;
    // If the system flushed, the rows that came are still news to it.
    compare([this](const Archetype& table) { return shadows_[table.index()].version == table.version(); });
    catch_up();
}

const std::byte* Watch::value_in(std::uint32_t table, std::size_t row) const {
    return record_.columns[table] + row * term_.type->size;
}

template <class Visit>
void Watch::each_seen(const Block& block, std::uint64_t rows, Visit visit) const {
    const Rows& seen = *shadows_[block.table].rows;
    each_bit(rows & lowest_bits(rows_from(block.first, MASK_ROWS, seen.size())), [&](std::size_t bit) {
        const std::size_t row = block.first + bit;
        if (seen.entities()[row]) visit(seen.entities()[row], seen.columns().back().at(row));
    });
}

// Comparing changes no shadow, so a snapshot can ask what the system has yet to see.

template <class Filter>
void Watch::compare(Filter is_wanted) {
    shadows_.resize(storage_.archetypes().size());
    compared_.clear();
    outdated_.clear();
    gone_.clear();
    fresh_.reset();
    compare_table(*storage_.archetypes()[NOWHERE]);
    for (const Archetype* table : query_.archetypes())
        if (is_wanted(*table)) compare_table(*table);
    for (const Block& block : outdated_) follow_departures(block);
}

void Watch::compare_table(const Archetype& table) {
    Shadow& shadow = shadows_[table.index()];
    if (!shadow.rows) shadow.rows = std::make_unique<Rows>(stored_types());
    compared_.push_back(&table);
    const bool has_moved_rows = shadow.version != table.version();
    if (!has_moved_rows && !term_.find_differences) return;

    const Column& values = shadow.rows->columns().back();
    const std::size_t size = std::max(table.size(), shadow.rows->size());
    for (std::size_t first = 0; first < size; first += STRETCH_ROWS) {
        const std::size_t count = rows_from(first, STRETCH_ROWS, size);
        if (!has_moved_rows && values.is_plain &&
            std::memcmp(value_in(table.index(), first), values.at(first), count * values.stride) == 0)
            continue;
        for (std::size_t row = first; row < first + count; row += MASK_ROWS)
            compare_block(table, row, has_moved_rows);
    }
}

void Watch::compare_block(const Archetype& table, std::size_t first, bool has_moved_rows) {
    const Rows& seen = *shadows_[table.index()].rows;
    const std::size_t present = rows_from(first, MASK_ROWS, table.size());
    const std::size_t past = rows_from(first, MASK_ROWS, seen.size());
    const std::size_t shared = std::min(present, past);
    const std::span<const Entity> entities = table.entities();

    Block block{table.index(), first, lowest_bits(present) ^ lowest_bits(past)};
    if (has_moved_rows && shared > 0 &&
        std::memcmp(&entities[first], seen.entities() + first, shared * sizeof(Entity)) != 0)
        block.replaced |= find_differences<Entity>(&entities[first], seen.entities() + first, shared);

    bool has_other_bytes = false;
    if (term_.find_differences && shared > 0) {
        const Column& values = seen.columns().back();
        const std::byte* now = value_in(table.index(), first);
        has_other_bytes = values.is_plain && std::memcmp(now, values.at(first), shared * values.stride) != 0;
        if (has_other_bytes || !values.is_plain)
            block.changed = term_.find_differences(now, values.at(first), shared) & ~block.replaced;
    }
    const std::uint64_t differing = block.replaced | block.changed;
    if (differing == 0 && !has_other_bytes) return;
    outdated_.push_back(block);
    each_bit(differing & lowest_bits(present), [&](std::size_t bit) { fresh_.add(entities[first + bit]); });
}

/// An entity that left its row has either gone, or come to another row in which it was taken for new.
void Watch::follow_departures(const Block& block) {
    each_seen(block, block.replaced, [this](Entity entity, const std::byte* value) {
        const Slot& slot = storage_.slot_of(entity);
        if (!query_.matches(slot.archetype)) {
            if (term_.kind == WatchKind::Removed) gone_.push_back(entity);
        } else if (!term_.find_differences ||
                   term_.find_differences(value_in(slot.archetype, slot.row), value, 1) == 0) {
            fresh_.remove(entity);
        }
    });
}

void Watch::catch_up() {
    for (const Archetype* table : compared_) {
        Rows& seen = *shadows_[table->index()].rows;
        if (table->size() > seen.size()) seen.make_room_for(table->size() - seen.size());
    }
    try {
        for (const Block& block : outdated_) copy_rows(block);
    } catch (...) {
        // A copy threw. To tell of everything again is better than to lose a change.
        shadows_.clear();
        throw;
    }
    for (const Archetype* table : compared_) {
        Shadow& shadow = shadows_[table->index()];
        if (const std::size_t size = table->size(); size < shadow.rows->size()) {
            shadow.rows->clear(size);
            shadow.rows->set_size(size);
        }
        shadow.version = table->version();
    }
}

void Watch::copy_rows(const Block& block) {
    const std::span<const Entity> entities = storage_.archetypes()[block.table]->entities();
    const std::size_t count = rows_from(block.first, MASK_ROWS, entities.size());
    if (count == 0) return;
    Rows& seen = *shadows_[block.table].rows;
    const Column& values = seen.columns().back();
    if (block.replaced != 0) std::copy_n(&entities[block.first], count, seen.entities() + block.first);
    if (values.is_plain) {
        if (term_.find_differences)
            std::memcpy(values.at(block.first), value_in(block.table, block.first), count * values.stride);
        seen.set_size(std::max(seen.size(), block.first + count));
        return;
    }
    each_bit((block.replaced | block.changed) & lowest_bits(count), [&](std::size_t bit) {
        copy_value(seen, block.first + bit, value_in(block.table, block.first + bit));
    });
}

/// `row` is one of those that there are, or the next.
void Watch::copy_value(Rows& rows, std::size_t row, const std::byte* value) {
    std::byte* const copy = spare_.columns().back().data;
    std::byte* const place = rows.columns().back().at(row);
    copy_values(*term_.type, copy, value, 1);
    if (row < rows.size())
        destroy_values(*term_.type, place, 1);
    else
        rows.set_size(row + 1);
    relocate_values(*term_.type, place, copy, 1);
}

// Snapshots hold only where the shadows differ from the tables, which is little or nothing.

void Watch::append(Rows& rows, Entity entity, const std::byte* value) const {
    if (!rows.has_room_for(1)) rows.make_room_for(1);
    if (term_.find_differences) copy_values(*term_.type, rows.columns().back().at(rows.size()), value, 1);
    rows.entities()[rows.size()] = entity;
    rows.set_size(rows.size() + 1);
}

void Watch::save(std::vector<Backlog>& saved) {
    if (is_render_system_) return;
    compare(is_in_simulation);
    Backlog backlog{.kind = term_.kind, .type = term_.type};
    fresh_.each([&](Entity entity) { backlog.fresh.push_back(entity); });
    const auto seen = std::make_shared<Rows>(stored_types());
    for (const Block& block : outdated_) {
        each_seen(block, block.replaced | block.changed, [&](Entity entity, const std::byte* value) {
            // One that is alive may be back before the system next runs.
            const bool is_alive = storage_.slot_of(entity).archetype != NOWHERE;
            if (is_tracked(entity) ? fresh_.contains(entity) : is_alive || term_.kind == WatchKind::Removed)
                append(*seen, entity, value);
        });
    }
    backlog.seen = seen;
    saved.push_back(std::move(backlog));
}

void Watch::before_restore() {
    if (is_render_system_) forget_absent();
}

void Watch::after_restore(std::vector<const Backlog*>& saved) {
    if (is_render_system_) return forget_absent();
    const auto own = std::ranges::find_if(saved, [this](const Backlog* backlog) {
        return backlog->kind == term_.kind && backlog->type == term_.type;
    });
    // With none, the system is newer than the snapshot.
    if (own == saved.end()) return forget_simulation();
    take_on(**own);
    saved.erase(own);
}

void Watch::take_on(const Backlog& backlog) {
    compare(is_in_simulation);
    catch_up();
    for (const Entity entity : backlog.fresh) {
        if (!is_tracked(entity)) continue;
        const Slot& slot = storage_.slot_of(entity);
        shadows_[slot.archetype].rows->entities()[slot.row] = NULL_ENTITY;
        shadows_[slot.archetype].version.reset();
    }
    shadows_[NOWHERE].version.reset();
    const Rows& seen = *backlog.seen;
    for (std::size_t row = 0; row < seen.size(); ++row)
        append(*shadows_[NOWHERE].rows, seen.entities()[row], seen.columns().back().at(row));
}

void Watch::forget_simulation() {
    for (std::size_t table = 0; table < shadows_.size(); ++table)
        if (is_in_simulation(*storage_.archetypes()[table])) shadows_[table] = {};
}

/// An entity that goes and comes back within a frame has lost what a render system wrote to it.
void Watch::forget_absent() {
    if (!writes_rows_) return;
    for (std::size_t index = 0; index < shadows_.size(); ++index) {
        const Archetype& table = *storage_.archetypes()[index];
        Shadow& shadow = shadows_[index];
        if (!shadow.rows || table.is_local() || shadow.version == table.version()) continue;
        for (std::size_t row = 0; row < shadow.rows->size(); ++row) {
            Entity& entity = shadow.rows->entities()[row];
            const bool is_in_place = row < table.size() && table.entities()[row] == entity;
            if (!is_in_place && !is_tracked(entity)) entity = NULL_ENTITY;
        }
    }
}

} // namespace keel::detail
