// Which of two things is behind the other. The depths of their centres cannot say: the middle of a lake may
// be nearer than the smoke above it. A plane between the two can, and their boxes mostly give one. Where the
// boxes meet, as those of nested shells do, rays are cast at the triangles.
//
// Everything here is in the view's space: to the right, up and ahead of the eye.
#pragma once

#include "box_tree.hpp"
#include "mesh_shape.hpp"
#include "screen_grid.hpp"
#include "volumes.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace keel::render3d {

/// A box that may be sheared or flat. What it holds is also within `radius` of its centre.
struct ViewBox {
    /// `axes` and `origin` lead from the box's space to the view's.
    static ViewBox of(const OrientedBox& box, const glm::mat3& axes, Vec3 origin);
    static ViewBox of(Vec3 center, Vec3 half_size);

    /// How far it goes from its centre along a unit vector.
    float reach(Vec3 axis) const {
        const Vec3 parts = axis * half_edges;
        return std::min(std::abs(parts.x) + std::abs(parts.y) + std::abs(parts.z), radius);
    }
    /// Along each of the view's axes.
    Vec3 extent() const {
        return glm::min(glm::abs(half_edges[0]) + glm::abs(half_edges[1]) + glm::abs(half_edges[2]), radius);
    }
    /// Around it at that many times its size.
    Bounds bounds(float scale) const {
        const Vec3 half_size = extent() * scale;
        return {center - half_size, center + half_size};
    }
    /// Boxes touch if they would meet at this many times their size.
    static constexpr float NEARLY = 1.1F;
    bool touches(const ViewBox& other) const;

    Vec3 center{};
    glm::mat3 half_edges{0};
    /// Of its faces: unit vectors, or zero if it has shrunk to a line.
    glm::mat3 normals{1};
    float radius = 0;
};

/// It holds the picture of all that is within `extent` of `center`.
ScreenArea area_of(const ViewVolume& view, Vec3 center, Vec3 extent);

/// Faces of one mesh.
struct Surface {
    ViewBox box{};
    /// Null for a mesh that its joints bend, which is then taken to be the middle of its box.
    const MeshShape* shape = nullptr;
    /// From the mesh's space to the view's.
    glm::mat3 axes{1};
    Vec3 origin{};
    Side side = Side::Front;
};

/// What is sorted as one thing.
struct Occluder {
    ViewBox box{};
    /// With none, it is its box, which is flat.
    std::span<const Surface> surfaces{};
    /// Of the surfaces, if they are many.
    const BoxTree* tree = nullptr;
};

enum class Order { Unrelated, Behind, InFront };

/// Whether `a` is behind `b` or in front of it. For two that do not overlap in the picture it may give
/// any answer.
Order compare(const ViewVolume& view, const Occluder& a, const Occluder& b);

/// Exact for the boxes, and dearer than `compare`.
bool overlap_in_picture(const ViewVolume& view, const ViewBox& a, const ViewBox& b);

} // namespace keel::render3d
