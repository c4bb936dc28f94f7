#pragma once

#include <keel/gfx/objects.hpp>

namespace keel::gfx {

/// Flat, indexed triangles that change every frame.
class TriangleStream {
public:
    /// A vertex shader's inputs 0 to 2.
    struct Vertex {
        Vec2 position{};
        Vec2 uv{};
        Pixel color{};
    };

    explicit TriangleStream(Window& window);

    /// `vertices` are the bytes of an array of Vertex.
    void write(std::span<const std::byte> vertices, std::span<const std::uint16_t> indices) const;
    /// Those indices count from `first_vertex`.
    void draw(std::size_t first_index, std::size_t index_count, std::size_t first_vertex) const;

private:
    Object layout_;
    Object vertices_;
    Object indices_;
};

} // namespace keel::gfx
