// Moving and destroying component values by their descriptors.
#pragma once

#include <keel/ecs/detail/rows.hpp>

#include <array>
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

/// Calls `use` with a function that copies one plain value of `size` bytes, also onto itself. Most components
/// are small, and two fixed copies that may overlap beat a call to memcpy.
template <class Use>
[[gnu::always_inline]] inline void with_copier(std::size_t size, Use use) {
    const auto by_ends = [&]<std::size_t Chunk>() {
        use([tail = size - Chunk](std::byte* to, const std::byte* from) {
            std::array<std::byte, Chunk> front;
            std::array<std::byte, Chunk> back;
            std::memcpy(front.data(), from, Chunk);
            std::memcpy(back.data(), from + tail, Chunk);
            std::memcpy(to, front.data(), Chunk);
            std::memcpy(to + tail, back.data(), Chunk);
        });
    };
    if (size >= 8 && size <= 16)
        by_ends.template operator()<8>();
    else if (size >= 16 && size <= 32)
        by_ends.template operator()<16>();
    else if (size >= 4 && size <= 8)
        by_ends.template operator()<4>();
    else if (size >= 32 && size <= 64)
        by_ends.template operator()<32>();
    else
        use([size](std::byte* to, const std::byte* from) { std::memmove(to, from, size); });
}

[[gnu::always_inline]] inline void relocate_value(const Column& column, std::byte* to, std::byte* from) {
    if (!column.is_plain) return relocate_values(*column.type, to, from, 1);
    with_copier(column.stride, [&](auto copy) { copy(to, from); });
}

/// Destroys the value in `row`, and fills the gap from `last`.
[[gnu::always_inline]] inline void discard_value(const Column& column, std::size_t row, std::size_t last) {
    if (!column.is_plain) column.type->destroy(column.at(row), 1);
    if (row != last) relocate_value(column, column.at(row), column.at(last));
}

/// Moves the value in `row` out to `to`, and fills the gap from `last`.
[[gnu::always_inline]] inline void extract_value(const Column& column, std::size_t row, std::size_t last,
                                                 std::byte* to) {
    std::byte* const gap = column.at(row);
    std::byte* const filler = column.at(last);
    if (column.is_plain) {
        return with_copier(column.stride, [&](auto copy) {
            copy(to, gap);
            copy(gap, filler);
        });
    }
    relocate_values(*column.type, to, gap, 1);
    if (row != last) relocate_values(*column.type, gap, filler, 1);
}

} // namespace keel::detail
