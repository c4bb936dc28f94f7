// What a program does not understand is not converted to anything. The parsed file is kept alive instead, and
// the next save copies from it.
#pragma once

#include "json/document.hpp"

#include <keel/ecs/entity.hpp>
#include <keel/ecs/type_info.hpp>

#include <memory>
#include <unordered_map>

namespace keel {

/// One spawn of one file: which entity each of its ids became.
struct SceneOrigin {
    std::shared_ptr<const json::Document> document{};
    /// In file order.
    std::vector<Entity> entities{};
    /// Only the ids that are not their entity's place in the file, counted from 1, as a saved file's all are.
    std::unordered_map<std::int64_t, Entity> moved_ids{};
    std::vector<bool> has_id_in_place{};

    /// Null for an id that is not in the file.
    Entity find(std::int64_t id) const {
        const auto index = static_cast<std::size_t>(id) - 1;
        if (index < entities.size() && has_id_in_place[index]) return entities[index];
        const auto found = moved_ids.find(id);
        return found == moved_ids.end() ? NULL_ENTITY : found->second;
    }
};

/// A component or resource as its file had it.
struct UnknownData {
    std::shared_ptr<const SceneOrigin> origin{};
    json::Member member{};
    /// The type that it was read as, if only some of its fields are unknown.
    const TypeInfo* type = nullptr;
};

/// A component of the entities that were loaded with unknown data.
struct UnknownEntityData {
    std::vector<UnknownData> components{};
    /// Beside "id" and "components".
    std::vector<UnknownData> members{};
};
KEEL_PRESENTATION(UnknownEntityData)

} // namespace keel
