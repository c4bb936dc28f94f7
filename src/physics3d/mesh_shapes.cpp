#include <keel/physics3d/mesh_shapes.hpp>

#include <map>

namespace keel {

TriangleMesh triangle_mesh_of(const Mesh& mesh) {
    mesh.check();
    std::map<std::array<float, 3>, std::uint32_t> numbers;
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    indices.reserve(mesh.indices.size());
    for (const std::uint32_t index : mesh.indices) {
        const Vec3 at = mesh.positions[index];
        const auto [entry, is_new] =
            numbers.try_emplace({at.x, at.y, at.z}, static_cast<std::uint32_t>(vertices.size()));
        if (is_new) vertices.push_back(at);
        indices.push_back(entry->second);
    }
    return {std::move(vertices), std::move(indices)};
}

ConvexHull convex_hull_of(const Mesh& mesh) {
    return {triangle_mesh_of(mesh).vertices};
}

} // namespace keel
