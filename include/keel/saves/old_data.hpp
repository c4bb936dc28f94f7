#pragma once

#include <keel/ecs/world.hpp>

#include <optional>
#include <string_view>

namespace keel {

/// For a migration: what the save holds that the program no longer knows. That is a whole component or
/// resource which has been removed, or has lost a field. `T` needs only the fields of interest, and `name` is
/// the type's in the save. `value` serves for the fields that it lacks, such as those that were as in a
/// prefab. What is taken is not kept for the next save.
class OldData {
public:
    explicit OldData(World& world) : world_(world) {}

    template <ReflectedStruct T>
    std::optional<T> take_component(Entity entity, std::string_view name, T value = {}) {
        return take_component(entity, name, schema_of<T>(), &value) ? std::optional(std::move(value))
                                                                    : std::nullopt;
    }

    template <ReflectedStruct T>
    std::optional<T> take_resource(std::string_view name, T value = {}) {
        return take_resource(name, schema_of<T>(), &value) ? std::optional(std::move(value)) : std::nullopt;
    }

    /// Those for which `take_component` has something, by ascending id.
    std::vector<Entity> entities_with(std::string_view name) const;

private:
    bool take_component(Entity entity, std::string_view name, const Schema& schema, void* value);
    bool take_resource(std::string_view name, const Schema& schema, void* value);

    World& world_;
};

} // namespace keel
