// What sorting needs to know of a translucent mesh, in the mesh's own space.
#pragma once

#include <keel/model/mesh.hpp>

#include <glm/mat3x3.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace keel::render3d {

/// Which of a mesh's faces.
enum class Side : std::uint32_t { Both, Back, Front };

/// An oriented box around something, and a ball with the same centre that holds it too.
struct OrientedBox {
    Vec3 center{};
    glm::mat3 axes{1};
    Vec3 half_size{};
    float radius = 0;
};

class MeshShape {
public:
    /// The mesh must outlive it.
    explicit MeshShape(const Mesh& mesh);

    const OrientedBox& box() const { return box_; }
    bool is_flat() const { return is_flat_; }
    /// Then none of its front faces can hide another. False for a mesh that is too large to check.
    bool is_convex() const { return is_flat_ || inner_radius_; }
    /// True only for a point that is behind all of its faces, though not for every such point.
    bool encloses(Vec3 point) const { return inner_radius_ && distance(point, box_.center) < *inner_radius_; }

    /// The middle of one of its triangles. `share`, from 0 up to 1, picks which.
    Vec3 point_on_surface(float share) const;
    /// The least t, from `start` on, at which `origin + direction * t` is on such a face.
    std::optional<float> cast(Vec3 origin, Vec3 direction, float start, Side side) const;

private:
    /// Of a bounding volume hierarchy, in depth-first order.
    struct Node {
        Bounds bounds{};
        /// The node after its descendants.
        std::uint32_t skip = 0;
        /// A leaf's part of `triangles_`.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    void add_subtree(std::span<std::uint32_t> triangles) const;

    const Mesh* mesh_;
    OrientedBox box_;
    bool is_flat_;
    /// From the box's centre to the nearest face's plane, if it is convex and not flat.
    std::optional<float> inner_radius_;
    // Built by the first cast, since boxes alone sort most scenes.
    mutable std::vector<Node> nodes_;
    mutable std::vector<std::uint32_t> triangles_;
};

} // namespace keel::render3d
