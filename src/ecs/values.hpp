// Moving and destroying component values by their descriptors.
#pragma once

#include <keel/ecs/detail/rows.hpp>

#include <cstring>

namespace keel::detail {

inline void destroy_values(const ComponentType& type, void* values, std::size_t count) {
    if (type.destroy) type.destroy(values, count);
}

/// Moves values to uninitialised memory, and leaves their old place uninitialised.
inline void relocate_values(const ComponentType& type, void* to, void* from, std::size_t count) {
    if (type.move) {
        type.move(to, from, count);
        type.destroy(from, count);
    } else if (count > 0) {
        std::memcpy(to, from, count * type.size);
    }
}

/// One value. Most components are small, and two fixed copies that may overlap beat a call to memcpy.
inline void relocate_value(const Column& column, std::byte* to, std::byte* from) {
    const std::size_t size = column.stride;
    const auto copy_ends = [&]<std::size_t Chunk>() {
        std::memcpy(to, from, Chunk);
        std::memcpy(to + size - Chunk, from + size - Chunk, Chunk);
    };
    if (column.type->move || size > 64 || size < 4)
        relocate_values(*column.type, to, from, 1);
    else if (size <= 8)
        copy_ends.operator()<4>();
    else if (size <= 16)
        copy_ends.operator()<8>();
    else if (size <= 32)
        copy_ends.operator()<16>();
    else
        copy_ends.operator()<32>();
}

} // namespace keel::detail
