// What world images and saved games both do with a snapshot's tables.
#pragma once

#include <keel/ecs/detail/storage.hpp>

namespace keel::world_image {

/// By ascending id, each with the generation that it will have next.
std::vector<Entity> dead_entities(const detail::EntityTable::Saved& ids);
/// `count` ids have been used, with zero. `dead` is as above.
detail::EntityTable::Saved ids_with(std::size_t count, std::span<const Entity> dead);

/// Every type needs its `construct`.
void append_default_rows(detail::Rows& rows, std::span<const Entity> entities);

} // namespace keel::world_image
