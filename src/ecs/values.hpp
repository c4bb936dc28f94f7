// Moving and destroying component values by their descriptors.
#pragma once

#include <keel/ecs/detail/rows.hpp>

#include <cstring>
#include <vector>

namespace keel::detail {

/// After this, a `push_back` cannot fail.
template <class T>
void make_room_for_one(std::vector<T>& list) {
    if (list.size() == list.capacity()) list.reserve(list.size() * 2 + 1);
}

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

/// Leaves the old values to be destroyed.
inline void move_values(const ComponentType& type, void* to, void* from, std::size_t count) {
    if (type.move)
        type.move(to, from, count);
    else if (count > 0)
        std::memcpy(to, from, count * type.size);
}

inline void copy_values(const ComponentType& type, void* to, const void* from, std::size_t count) {
    if (type.copy)
        type.copy(to, from, count);
    else if (count > 0)
        std::memcpy(to, from, count * type.size);
}

/// Calls `loop` with a function that relocates one of the column's values. Most components are small, and
/// two fixed copies that may overlap beat a call to memcpy.
template <class Loop>
void with_relocator(const Column& column, Loop loop) {
    const auto by_ends = [&]<std::size_t Chunk>() {
        loop([tail = column.stride - Chunk](std::byte* to, std::byte* from) {
            std::memcpy(to, from, Chunk);
            std::memcpy(to + tail, from + tail, Chunk);
        });
    };
    const std::size_t size = column.stride;
    if (column.type->move || size > 64 || size < 4)
        loop([type = column.type](std::byte* to, std::byte* from) { relocate_values(*type, to, from, 1); });
    else if (size == 8)
        loop([](std::byte* to, std::byte* from) { std::memcpy(to, from, 8); });
    else if (size < 8)
        by_ends.template operator()<4>();
    else if (size <= 16)
        by_ends.template operator()<8>();
    else if (size <= 32)
        by_ends.template operator()<16>();
    else
        by_ends.template operator()<32>();
}

} // namespace keel::detail
