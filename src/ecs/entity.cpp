#include <keel/ecs/entity.hpp>

#include <fmt/core.h>

#include <ostream>

namespace keel {

std::string to_string(Entity entity) {
    const std::string_view side = entity.is_local() ? "local " : "";
    if (entity.generation() == 0) return fmt::format("Entity({}{})", side, entity.index());
    return fmt::format("Entity({}{}v{})", side, entity.index(), entity.generation());
}

std::ostream& operator<<(std::ostream& stream, Entity entity) {
    return stream << to_string(entity);
}

} // namespace keel
