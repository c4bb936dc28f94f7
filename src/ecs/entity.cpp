#include <keel/ecs/entity.hpp>

#include <fmt/core.h>

#include <ostream>

namespace keel {

std::string to_string(Entity entity) {
    if (entity.generation() == 0) return fmt::format("Entity({})", entity.id());
    return fmt::format("Entity({}v{})", entity.id(), entity.generation());
}

std::ostream& operator<<(std::ostream& stream, Entity entity) {
    return stream << to_string(entity);
}

} // namespace keel
