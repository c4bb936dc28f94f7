#pragma once

#include "bullet_hull.hpp"
#include "physics/shape_lists.hpp"

#include <keel/physics3d/shapes.hpp>

#include <map>
#include <memory>
#include <vector>

namespace keel::physics::bullet {

/// A mesh with its search tree, before any scale.
struct MeshTree {
    explicit MeshTree(const TriangleMesh& mesh);
    MeshTree(const MeshTree&) = delete;
    MeshTree& operator=(const MeshTree&) = delete;

    std::vector<btVector3> vertices;
    std::vector<int> indices;
    std::unique_ptr<btTriangleIndexVertexArray> triangles;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
};

/// What is slow to work out of a shape's lists, once for all the colliders that share them. It outlives a
/// solver, so that a restore need not work it out again.
class ShapeCache {
public:
    std::shared_ptr<const Hull> solid_of(const ConvexHull& hull);
    std::shared_ptr<const MeshTree> tree_of(const TriangleMesh& mesh);
    /// Frees what no collider uses.
    void prune();

private:
    template <class Made>
    struct Entry {
        /// Keeps other lists from getting the addresses in the key.
        Shape3D source{};
        std::shared_ptr<const Made> made{};
    };

    std::map<ShapeLists, Entry<Hull>> hulls_;
    std::map<ShapeLists, Entry<MeshTree>> meshes_;
};

} // namespace keel::physics::bullet
