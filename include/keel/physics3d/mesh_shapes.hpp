// Colliders from meshes. Each is a copy, in which vertices at one position have become one.
#pragma once

#include <keel/model/mesh.hpp>
#include <keel/physics3d/shapes.hpp>

namespace keel {

/// The mesh's own surface, for what is static or kinematic. Throws for a mesh that fails its check.
TriangleMesh triangle_mesh_of(const Mesh& mesh);
/// The mesh with its hollows filled in, for any body.
ConvexHull convex_hull_of(const Mesh& mesh);

} // namespace keel
