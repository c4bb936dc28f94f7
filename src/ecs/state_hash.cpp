// The hash is a sum of terms, one for each entity, field and resource, so the order in which they are stored
// cannot show in it. Recordings hold these hashes: a change of their values needs a new version of replays.
#include "column_hasher.hpp"

#include <keel/core/hash.hpp>
#include <keel/ecs/world.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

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

} // namespace

std::uint64_t World::state_hash() const {
    if (!state_->column_hashers) state_->column_hashers = std::make_shared<ColumnHashers>();
    std::uint64_t sum = 0;
    for (const Archetype* archetype : archetypes()) {
        if (archetype->is_local()) continue;
        for (std::size_t first = 0; first < archetype->size(); first += HASHED_BLOCK_ROWS)
            sum += sum_of_block(*archetype, first, *state_->column_hashers);
    }
    for (const detail::ResourceSlot* slot : state_->resources.present()) {
        if (!slot->type->is_hashed()) continue;
        const Schema& schema = slot->type->schema();
        sum += hash_fields(hash_combine(hash_text(schema.name), 0), schema, slot->value.get());
    }
    return hash_combine(0, sum);
}

} // namespace keel
