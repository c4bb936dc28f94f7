#pragma once

#include <keel/ecs/world.hpp>

#include <map>
#include <string>

namespace keel::world_image {

/// Types of one kind, by the names that they have in images.
template <class Type>
class TypesByName {
public:
    void add(std::string name, const Type* type) {
        const auto [known, is_new] = types_.try_emplace(std::move(name), type);
        if (known->second != type) known->second = nullptr;
    }
    bool has(std::string_view name) const { return types_.contains(name); }
    /// Null if none has the name, or several have.
    const Type* find(std::string_view name) const {
        const auto found = types_.find(name);
        return found == types_.end() ? nullptr : found->second;
    }

private:
    std::map<std::string, const Type*, std::less<>> types_;
};

/// All that an image can name for this world: what it has met, and then the rest of the program's types.
struct KnownTypes {
    explicit KnownTypes(const World& world);

    TypesByName<ComponentType> components;
    TypesByName<ResourceType> resources;
    /// Each by an empty log, or one of the world's.
    TypesByName<detail::EventLog> events;
    TypesByName<detail::StateKeeper> keepers;

private:
    std::vector<std::unique_ptr<detail::EventLog>> logs_;
};

/// Why an image cannot carry the type, or nothing. Of a local one it carries as much as is reflected.
std::string obstacle_to(const ComponentType& type);
std::string obstacle_to(const TypeInfo& resource_or_event);

} // namespace keel::world_image
