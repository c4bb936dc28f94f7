#pragma once

#include <keel/core/reflect.hpp>

#include <compare>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>

namespace keel {

/// An id, which is reused after its entity is despawned, and a generation, which keeps old handles dead.
class Entity {
public:
    /// Set in the ids of local entities.
    static constexpr std::uint32_t LOCAL_BIT = std::uint32_t{1} << 31;

    constexpr Entity() = default;
    constexpr Entity(std::uint32_t id, std::uint32_t generation) : id_(id), generation_(generation) {}

    constexpr std::uint32_t id() const { return id_; }
    constexpr std::uint32_t generation() const { return generation_; }
    /// Whether it is this machine's own, and no part of the simulation. See `Local`.
    constexpr bool is_local() const { return (id_ & LOCAL_BIT) != 0; }
    /// The id without LOCAL_BIT: a small number, which an entity of the other side may have too.
    constexpr std::uint32_t index() const { return id_ & ~LOCAL_BIT; }

    /// Both parts as one number, which is zero for NULL_ENTITY.
    constexpr std::uint64_t bits() const { return std::uint64_t{generation_} << 32 | id_; }
    static constexpr Entity from_bits(std::uint64_t bits) {
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
    }

    /// False only for NULL_ENTITY. Whether it is alive is a question for its world.
    constexpr explicit operator bool() const { return id_ != 0; }
    constexpr bool operator==(const Entity&) const = default;
    constexpr std::strong_ordering operator<=>(const Entity&) const = default;

private:
    std::uint32_t id_ = 0;
    std::uint32_t generation_ = 0;
};

inline constexpr Entity NULL_ENTITY{};

/// "Entity(7)", or "Entity(7v2)" in generation 2, or "Entity(local 7)".
std::string to_string(Entity entity);
std::ostream& operator<<(std::ostream& stream, Entity entity);

template <>
struct Reflect<Entity> {
    static Schema schema() {
        return make_schema<Entity>(shape::Reference{
            .target = type_name<Entity>(),
            .get = [](const void* entity) { return static_cast<const Entity*>(entity)->bits(); },
            .set = [](void* entity,
                      std::uint64_t id) { *static_cast<Entity*>(entity) = Entity::from_bits(id); },
            .local_bits = Entity::LOCAL_BIT,
        });
    }
};

} // namespace keel

template <>
struct std::hash<keel::Entity> {
    std::size_t operator()(keel::Entity entity) const noexcept {
        return std::hash<std::uint64_t>{}(entity.bits());
    }
};
