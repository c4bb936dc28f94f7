// What a program does not understand is not converted to anything. The parsed file is kept alive instead, and
// the next save copies from it.
#pragma once

#include "json/document.hpp"

#include <keel/ecs/entity.hpp>
#include <keel/ecs/type_info.hpp>

#include <memory>

namespace keel {

class SceneTree;

/// One spawn of one file: which entity each of its ids became.
struct SceneOrigin {
    std::shared_ptr<const json::Document> document{};
    /// Null for a saved game, whose ids are the entities themselves.
    std::shared_ptr<const SceneTree> tree{};
    /// In file order.
    std::vector<Entity> entities{};

    /// Null for an id that is not in the file.
    Entity find(std::int64_t id) const;
};

/// A component or resource as its file had it.
struct UnknownData {
    std::shared_ptr<const SceneOrigin> origin{};
    json::Member member{};
    /// The type that it was read as, if only some of its fields are unknown.
    const TypeInfo* type = nullptr;

    /// What it is called now.
    std::string_view name() const { return type ? type->schema().name : member.key.text(); }
};

/// A component of the entities that were loaded with unknown data.
struct UnknownEntityData {
    std::vector<UnknownData> components{};
    /// Beside "id" and "components".
    std::vector<UnknownData> members{};
};
KEEL_PRESENTATION(UnknownEntityData)

} // namespace keel
