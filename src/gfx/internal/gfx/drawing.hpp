// What drawing triangles takes, beyond the textures and programs of keel/gfx/objects.hpp.
#pragma once

#include <keel/gfx/objects.hpp>

namespace keel::gfx {

/// How later draws meet what is already there.
struct DrawState {
    /// With premultiplied alpha, so an alpha of zero adds.
    bool blend = false;
    bool test_depth = false;
    bool write_depth = false;
    bool hide_back_faces = false;
    /// Fronts are the clockwise triangles.
    bool is_mirrored = false;
    /// Pushes depth back by its slope, and by a few steps.
    bool is_for_shadows = false;
    bool write_color = true;

    bool operator==(const DrawState&) const = default;
};

void apply(Window& window, const DrawState& state);

/// Later draws, copies and clears touch only these pixels, from the bottom-left corner.
void clip_to(Window& window, IVec2 corner, IVec2 size);
void stop_clipping(Window& window);

/// The values of a `std140` uniform block.
class UniformBuffer {
public:
    explicit UniformBuffer(Window& window) : buffer_(window, Object::Kind::Buffer) {}

    template <class Block>
    void write(const Block& block) const {
        write_bytes(std::as_bytes(std::span(&block, 1)));
    }
    void bind(int slot) const;

private:
    void write_bytes(std::span<const std::byte> bytes) const;

    Object buffer_;
};

/// One input of a vertex shader, for every vertex.
struct VertexAttribute {
    std::span<const std::byte> values{};
    /// Floats a vertex.
    int width = 0;
    /// What the shader reads if there are no values.
    Vec4 fallback{};

    template <glm::length_t N>
    VertexAttribute(const std::vector<glm::vec<N, float>>& vectors, Vec4 if_empty = {})
        : values(std::as_bytes(std::span(vectors))), width(N), fallback(if_empty) {}
};

/// Indexed triangles.
class Geometry {
public:
    /// Each attribute's location is its place in the list.
    Geometry(Window& window, std::initializer_list<VertexAttribute> attributes,
             std::span<const std::uint32_t> indices);

    std::size_t triangle_count() const { return index_count_ / 3; }
    void draw(std::size_t instances = 1) const;

private:
    Object layout_;
    Object vertices_;
    Object indices_;
    std::size_t index_count_;
    /// By location. They are no part of a vertex array's state, so each draw sets them.
    std::vector<std::pair<std::uint32_t, Vec4>> fallbacks_;
};

} // namespace keel::gfx
