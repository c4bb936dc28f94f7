// The hash is a sum of well-mixed terms, one for each entity, component and resource, so the order in which
// they are stored cannot show in it.
#include <keel/core/hash.hpp>
#include <keel/ecs/world.hpp>

namespace keel {
namespace {

bool is_hashed(const TypeInfo& type) {
    return type.schema && !type.is_local();
}

std::uint64_t sum_of_column(const Archetype& archetype, const ComponentType& type) {
    const Schema& schema = type.schema();
    const std::uint64_t key = hash_text(schema.name);
    const auto* value = static_cast<const std::byte*>(archetype.column(type));
    std::uint64_t sum = 0;
    for (const Entity entity : archetype.entities()) {
        sum += hash_fields(hash_combine(key, entity.bits()), schema, value);
        value += type.size;
    }
    return sum;
}

} // namespace

std::uint64_t World::state_hash() const {
    std::uint64_t sum = 0;
    for (const Archetype* archetype : archetypes()) {
        if (archetype->is_local()) continue;
        for (const Entity entity : archetype->entities()) sum += hash_combine(0, entity.bits());
        for (const ComponentType* type : archetype->types()) {
            if (is_hashed(*type)) sum += sum_of_column(*archetype, *type);
        }
    }
    for (const auto& [type, value] : resources()) {
        if (is_hashed(*type))
            sum += hash_fields(hash_combine(hash_text(type->schema().name), 0), type->schema(), value);
    }
    return hash_combine(0, sum);
}

} // namespace keel
