// Values in a world image, by their schemas. Each takes at least one byte.
#pragma once

#include "scene/image_bytes.hpp"

#include <keel/ecs/type_info.hpp>

namespace keel::world_image {

void write_value(ByteWriter& out, const Schema& schema, const void* value);
/// Into a default value.
void read_value(ByteReader& in, const Schema& schema, void* value);

/// The fields and their kinds, such as "{position:[f32],lives:int}". It is the same on every platform.
std::string layout_of(const Schema& schema);
/// Whether values with the layout `stored` can be read as `own`: they are the same, except that a variant may
/// have gained alternatives at its end.
bool can_read_layout(std::string_view stored, std::string_view own);
/// A struct of the game's, in or under `schema`, with a field that KEEL_REFLECT does not list. Null if there
/// is none. The engine's own leave out only what they work out again.
const Schema* find_partly_listed(const Schema& schema);

/// As KEEL_REFLECT has it, or else as the compiler does, without anonymous namespaces.
std::string name_in_image(const TypeInfo& type);

} // namespace keel::world_image
