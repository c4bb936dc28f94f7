#pragma once

#include <compare>
#include <cstddef>
#include <variant>

namespace keel::physics {

/// Tells shapes that share their lists, without reading them. It is good only while the lists live, and only
/// for looking up, since it is made of addresses.
struct ShapeLists {
    std::size_t kind = 0;
    /// Null for a shape that has no list.
    const void* points = nullptr;
    const void* indices = nullptr;

    auto operator<=>(const ShapeLists&) const = default;
};

template <class Shape>
ShapeLists lists_of(const Shape& shape) {
    const auto of = [&](const auto& held) -> ShapeLists {
        if constexpr (requires { held.points; })
            return {shape.index(), held.points.begin()};
        else if constexpr (requires { held.indices; })
            return {shape.index(), held.vertices.begin(), held.indices.begin()};
        else
            return {shape.index()};
    };
    return std::visit(of, shape);
}

} // namespace keel::physics
