// What the tools do with a value that they know only by its schema.
#pragma once

#include <keel/ecs/entity.hpp>
#include <keel/ecs/type_info.hpp>

#include <functional>
#include <memory>
#include <string>

namespace keel::tools {

/// Owns a value whose type is known elsewhere.
using Value = std::shared_ptr<void>;

/// Copies what is reflected, and leaves the other fields of `to` alone.
void assign_fields(const Schema& schema, void* to, const void* from);
/// Null for a type with no default constructor.
Value copy_fields(const Schema& schema, const void* value);
/// All of a copyable component, reflected or not. With no `value`, a default one.
Value copy_component(const ComponentType& type, const void* value);

/// Roughly the memory that the reflected fields take, with all that their strings and containers hold.
std::size_t reflected_bytes(const Schema& schema, const void* value);

bool can_hold_entity(const Schema& schema);
/// Leaves out the keys of maps and sets, which cannot be changed in place.
void each_entity_in(const Schema& schema, const void* value, const std::function<void(const Entity&)>& visit);

/// One short line, such as "{speed 200, target #7}".
std::string summary_of(const Schema& schema, const void* value);
/// Without its namespace.
std::string_view short_name(std::string_view type_name);
std::string_view short_name(const TypeInfo& type);
/// "#7", or "#L7" for a local entity.
std::string short_id(Entity entity);

} // namespace keel::tools
