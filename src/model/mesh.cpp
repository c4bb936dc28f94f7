#include <keel/core/error.hpp>
#include <keel/model/mesh.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

/// Along the normal of the triangle that starts at `indices[first]`, and twice as long as its area.
Vec3 area_vector(const Mesh& mesh, std::size_t first) {
    const Vec3 corner = mesh.positions[mesh.indices[first]];
    return cross(mesh.positions[mesh.indices[first + 1]] - corner,
                 mesh.positions[mesh.indices[first + 2]] - corner);
}

} // namespace

Bounds Mesh::bounds() const {
    if (positions.empty()) return {};
    Bounds box{positions.front(), positions.front()};
    for (const Vec3 position : positions) box = {glm::min(box.low, position), glm::max(box.high, position)};
    return box;
}

float Mesh::surface_area() const {
    check();
    double doubled = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3)
        doubled += length(area_vector(*this, first));
    return static_cast<float>(doubled / 2);
}

void Mesh::check() const {
    const auto check_length = [this](std::string_view list, std::size_t size) {
        if (size != 0 && size != positions.size())
            throw Error(fmt::format("the mesh has {} positions but {} {}", positions.size(), size, list));
    };
    check_length("normals", normals.size());
    check_length("uvs", uvs.size());
    check_length("colors", colors.size());
    check_length("tangents", tangents.size());
    check_length("second_uvs", second_uvs.size());
    check_length("joints", joints.size());
    for (const MorphTarget& target : morph_targets) {
        check_length("positions in a morph target", target.positions.size());
        check_length("normals in a morph target", target.normals.size());
    }

    if (indices.size() % 3 != 0)
        throw Error(fmt::format("the mesh has {} indices, which is not three a triangle", indices.size()));
    for (const std::uint32_t index : indices) {
        if (index >= positions.size())
            throw Error(
                fmt::format("the mesh has the index {} but only {} positions", index, positions.size()));
    }
    for (const Vec3& position : positions) {
        if (!std::isfinite(position.x + position.y + position.z))
            throw Error(fmt::format("position {} of the mesh is not finite", &position - positions.data()));
    }
}

void Mesh::smooth_normals() {
    normals.clear();
    check();
    normals.resize(positions.size());
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const Vec3 normal = area_vector(*this, first);
        for (std::size_t corner = first; corner < first + 3; ++corner) normals[indices[corner]] += normal;
    }
    for (Vec3& normal : normals) normal = normalize_or_zero(normal);
}

} // namespace keel
