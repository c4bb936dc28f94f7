#include "old_state_hash.hpp"

#include <keel/core/hash.hpp>

#include <cstddef>

namespace keel {

std::uint64_t old_state_hash(const World& world) {
    std::uint64_t sum = 0;
    const auto add = [&](const TypeInfo& type, Entity owner, const void* value) {
        if (type.is_hashed())
            sum +=
                hash_fields(hash_combine(hash_text(type.schema().name), owner.bits()), type.schema(), value);
    };
    for (const Archetype* archetype : world.archetypes()) {
        if (archetype->is_local()) continue;
        for (const Entity entity : archetype->entities()) sum += hash_combine(0, entity.bits());
        for (const ComponentType* type : archetype->types()) {
            const auto* column = static_cast<const std::byte*>(archetype->column(*type));
            for (std::size_t row = 0; row < archetype->size(); ++row)
                add(*type, archetype->entities()[row], column + row * type->size);
        }
    }
    for (const auto& [type, value] : world.resources()) add(*type, NULL_ENTITY, value);
    return hash_combine(0, sum);
}

} // namespace keel
