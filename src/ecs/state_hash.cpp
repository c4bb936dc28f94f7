// The hash is a sum of terms, one for each entity, field and resource, so the order in which they are stored
// cannot show in it. Recordings hold these hashes: a change of their values needs a new version of replays.
#include "column_hasher.hpp"
#include "ecs/slices.hpp"

#include <keel/core/hash.hpp>
#include <keel/ecs/world.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

namespace keel {
namespace {

using ColumnHashers = detail::DescriptorMap<ComponentType, detail::ColumnHasher>;

/// Few enough to stay in the first cache while their fields are summed in turn.
constexpr std::size_t HASHED_BLOCK_ROWS = 128;

std::uint64_t sum_of_block(const Archetype& archetype, std::size_t first, ColumnHashers& hashers) {
    const std::span<const Entity> entities = archetype.entities().subspan(first);
    const std::size_t count = std::min(entities.size(), HASHED_BLOCK_ROWS);
    std::uint64_t sum = 0;
    std::uint64_t whole_weight = 0;
    std::array<std::uint32_t, HASHED_BLOCK_ROWS> weights;
    for (std::size_t row = 0; row < count; ++row) {
        const std::uint64_t term = hash_combine(0, entities[row].bits());
        weights[row] = static_cast<std::uint32_t>(term >> 32) | 1;
        sum += term;
        whole_weight += weights[row];
    }
    for (const ComponentType* type : archetype.types()) {
        if (!type->is_hashed()) continue;
        const std::byte* values = static_cast<const std::byte*>(archetype.column(*type)) + first * type->size;
        const detail::ColumnHasher* hasher = hashers.find(*type);
        if (!hasher) hasher = &hashers.insert(*type, std::make_unique<detail::ColumnHasher>(*type, values));
        sum += whole_weight * hasher->key() + hasher->sum(values, {weights.data(), count});
    }
    return sum;
}

std::uint64_t sum_of_entities(const World& world, ColumnHashers& hashers) {
    // A table's first block makes its hashers, so the threads only read them. Most tables have no other.
    std::uint64_t first_blocks = 0;
    std::vector<std::pair<const Archetype*, std::size_t>> later_blocks;
    for (const Archetype* archetype : world.archetypes()) {
        if (archetype->is_local() || archetype->size() == 0) continue;
        first_blocks += sum_of_block(*archetype, 0, hashers);
        for (std::size_t row = HASHED_BLOCK_ROWS; row < archetype->size(); row += HASHED_BLOCK_ROWS)
            later_blocks.emplace_back(archetype, row);
    }

    std::atomic<std::uint64_t> total = first_blocks;
    detail::Slices(world, later_blocks.size() * HASHED_BLOCK_ROWS).run([&](const detail::Slice& slice) {
        std::uint64_t sum = 0;
        for (std::size_t index = slice.first / HASHED_BLOCK_ROWS; index < slice.end / HASHED_BLOCK_ROWS;
             ++index)
            sum += sum_of_block(*later_blocks[index].first, later_blocks[index].second, hashers);
        total += sum;
    });
    return total;
}

} // namespace

std::uint64_t World::state_hash() const {
    if (!state_->column_hashers) state_->column_hashers = std::make_shared<ColumnHashers>();
    std::uint64_t sum = sum_of_entities(*this, *state_->column_hashers);
    for (const detail::ResourceSlot* slot : state_->resources.present()) {
        if (!slot->type->is_hashed()) continue;
        const Schema& schema = slot->type->schema();
        sum += hash_fields(hash_combine(hash_text(schema.name), 0), schema, slot->value.get());
    }
    return hash_combine(0, sum);
}

} // namespace keel
