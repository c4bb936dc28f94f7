#include "bullet_shape_cache.hpp"

#include <cstdint>

namespace keel::physics::bullet {

MeshTree::MeshTree(const TriangleMesh& mesh) {
    // What Bullet's compact tree can index.
    constexpr int MOST_QUANTIZED = 1 << 21;
    vertices.reserve(mesh.vertices.size());
    indices.reserve(mesh.indices.size());
    for (const Vec3 vertex : mesh.vertices) vertices.emplace_back(vertex.x, vertex.y, vertex.z);
    for (const std::uint32_t index : mesh.indices) indices.push_back(static_cast<int>(index));
    const auto count = static_cast<int>(indices.size() / 3);
    triangles = std::make_unique<btTriangleIndexVertexArray>(
        count, indices.data(), int{3 * sizeof(int)}, static_cast<int>(vertices.size()),
        vertices.front().m_floats, int{sizeof(btVector3)});
    shape = std::make_unique<btBvhTriangleMeshShape>(triangles.get(), count < MOST_QUANTIZED);
    shape->setMargin(0);
}

std::shared_ptr<const Hull> ShapeCache::solid_of(const ConvexHull& hull) {
    Entry<Hull>& entry = hulls_[lists_of(Shape3D(hull))];
    if (!entry.made) entry = {hull, std::make_shared<Hull>(Hull::solid_of(hull.points))};
    return entry.made;
}

std::shared_ptr<const MeshTree> ShapeCache::tree_of(const TriangleMesh& mesh) {
    Entry<MeshTree>& entry = meshes_[lists_of(Shape3D(mesh))];
    if (!entry.made) entry = {mesh, std::make_shared<MeshTree>(mesh)};
    return entry.made;
}

void ShapeCache::prune() {
    const auto is_unused = [](const auto& entry) { return entry.second.made.use_count() <= 1; };
    std::erase_if(hulls_, is_unused);
    std::erase_if(meshes_, is_unused);
}

} // namespace keel::physics::bullet
