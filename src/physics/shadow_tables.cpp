#include "physics/shadow_tables.hpp"

#include <algorithm>
#include <cstring>

namespace keel::physics {
namespace {

/// Calls `differs` with the index of each of `count` values whose bytes are not the same in both arrays.
template <class Differs>
void compare_rows(const void* live, const void* copy, std::size_t size, std::size_t count, Differs differs) {
    // Long enough for memcmp to reach full speed, and short enough that one change costs little.
    constexpr std::size_t BLOCK = 64;
    const auto same = [&](std::size_t row, std::size_t rows) {
        return std::memcmp(static_cast<const std::byte*>(live) + row * size,
                           static_cast<const std::byte*>(copy) + row * size, rows * size) == 0;
    };
    for (std::size_t first = 0; first < count; first += BLOCK) {
        const std::size_t rows = std::min(BLOCK, count - first);
        if (same(first, rows)) continue;
        for (std::size_t row = first; row < first + rows; ++row)
            if (!same(row, 1)) differs(row);
    }
}

} // namespace

void ShadowTables::scan(const Archetype& archetype, std::vector<Entity>& suspects) {
    if (archetype.index() >= tables_.size()) tables_.resize(archetype.index() + 1);
    Table& table = tables_[archetype.index()];
    if (table.version != archetype.version()) follow_rows(archetype, suspects);

    for (Column& column : table.columns) {
        const std::size_t size = column.type->size;
        column.live = static_cast<const std::byte*>(archetype.column(*column.type));
        column.copy.resize(size * archetype.size());
        compare_rows(column.live, column.copy.data(), size, archetype.size(), [&](std::size_t row) {
            std::memcpy(&column.copy[row * size], column.live + row * size, size);
            suspects.push_back(table.entities[row]);
        });
    }
}

void ShadowTables::follow_rows(const Archetype& archetype, std::vector<Entity>& suspects) {
    Table& table = tables_[archetype.index()];
    table.version = archetype.version();
    if (table.columns.empty()) {
        for (const ComponentType* type : types_)
            if (std::ranges::count(archetype.types(), type) > 0) table.columns.push_back({type});
    }

    const std::span<const Entity> live = archetype.entities();
    for (std::size_t row = live.size(); row < table.entities.size(); ++row)
        suspects.push_back(table.entities[row]);
    table.entities.resize(live.size());
    compare_rows(live.data(), table.entities.data(), sizeof(Entity), live.size(), [&](std::size_t row) {
        const Entity entity = live[row];
        if (const Entity gone = std::exchange(table.entities[row], entity)) suspects.push_back(gone);
        suspects.push_back(entity);
        if (entity.id() >= rows_.size()) rows_.resize(entity.id() + 1);
        rows_[entity.id()] = {archetype.index(), static_cast<std::uint32_t>(row)};
    });
}

void ShadowTables::accept(Entity entity) {
    const Row row = rows_[entity.id()];
    for (Column& column : tables_[row.table].columns) {
        const std::size_t size = column.type->size;
        std::memcpy(&column.copy[row.index * size], column.live + row.index * size, size);
    }
}

} // namespace keel::physics
