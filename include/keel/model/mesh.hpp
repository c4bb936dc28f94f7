#pragma once

#include <keel/core/color.hpp>
#include <keel/core/math.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace keel {

class Assets;

/// An axis-aligned box, by its corners with the smallest and the largest coordinates.
struct Bounds {
    Vec3 low{};
    Vec3 high{};

    Vec3 center() const { return (low + high) / 2.0F; }
    Vec3 size() const { return high - low; }
};

/// The joints that move a vertex, as indices into a Skin, and how much each counts. The weights add up to 1.
struct JointWeights {
    std::array<std::uint16_t, 4> joints{};
    Vec4 weights{1, 0, 0, 0};
};

/// What is added to each vertex at a weight of 1. Either list may be empty.
struct MorphTarget {
    std::vector<Vec3> positions{};
    std::vector<Vec3> normals{};
};

/// An asset: triangles, whose corners run counter-clockwise when seen from the front. Every list after
/// `indices` is either empty or has an element for each position.
struct Mesh {
    std::vector<Vec3> positions{};
    /// Three for each triangle.
    std::vector<std::uint32_t> indices{};
    /// Where they are missing or zero, triangles are shaded flat.
    std::vector<Vec3> normals{};
    /// (0, 0) is a texture's top-left corner.
    std::vector<Vec2> uvs{};
    /// They multiply the material's colour.
    std::vector<Color> colors{};
    /// As in glTF. Without them, a normal map is oriented by the texture coordinates.
    std::vector<Vec4> tangents{};
    std::vector<Vec2> second_uvs{};
    std::vector<JointWeights> joints{};
    std::vector<MorphTarget> morph_targets{};

    std::size_t triangle_count() const { return indices.size() / 3; }
    Bounds bounds() const;
    float surface_area() const;
    /// Throws for a list of the wrong length, an index past the end, or a position that is not finite.
    void check() const;
    /// Gives each vertex the average normal of the triangles that use it, weighted by their areas.
    void smooth_normals();

    static void keel_on_register(Assets& assets);
};

// Each is centred on the origin, has normals and texture coordinates, and matches the collider of its size.

Mesh cube_mesh(Vec3 size = {1, 1, 1});
/// It spans x and z, and faces up.
Mesh plane_mesh(Vec2 size = {1, 1});
/// `segments` is how many sides it has around the y axis, from 3 to 1024.
Mesh sphere_mesh(float radius = 0.5F, int segments = 32);
/// `height` is from tip to tip.
Mesh capsule_mesh(float radius = 0.5F, float height = 2, int segments = 32);
Mesh cylinder_mesh(float radius = 0.5F, float height = 1, int segments = 32);

} // namespace keel
