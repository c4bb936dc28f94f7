#include <keel/core/error.hpp>
#include <keel/model/mesh.hpp>

#include <fmt/core.h>

#include <span>

namespace keel {
namespace {

constexpr int MAX_SEGMENTS = 1024;

void check_extent(std::string_view what, float extent) {
    if (!(extent > 0) || !std::isfinite(extent))
        throw Error(fmt::format("the {} of a mesh must be above zero, not {}", what, extent));
}

void check_round(float radius, int segments) {
    check_extent("radius", radius);
    if (segments < 3 || segments > MAX_SEGMENTS)
        throw Error(fmt::format("a round mesh has 3 to {} segments, not {}", MAX_SEGMENTS, segments));
}

/// `right` and `up` reach from the centre to the edges.
void add_face(Mesh& mesh, Vec3 center, Vec3 right, Vec3 up) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec2 uv : {Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}, Vec2{0, 0}}) {
        mesh.positions.push_back(center + right * (2 * uv.x - 1) + up * (1 - 2 * uv.y));
        mesh.normals.push_back(normalize(cross(right, up)));
        mesh.uvs.push_back(uv);
    }
    for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) mesh.indices.push_back(first + corner);
}

/// A point of an outline, as (distance from the axis, height).
struct Ring {
    Vec2 position;
    Vec2 normal;
};

/// Spins an outline, given from the top down, around the y axis. The texture's v runs evenly along it.
Mesh lathe(std::span<const Ring> rings, int segments) {
    Mesh mesh;
    const auto sides = static_cast<std::uint32_t>(segments);
    float along = 0;
    for (const Ring* above = rings.data(); const Ring& ring : rings) {
        along += distance(above->position, ring.position);
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::uint32_t side = 0; side <= sides; ++side) {
            const Vec2 out =
                -direction(2 * PI * static_cast<float>(side % sides) / static_cast<float>(sides));
            mesh.positions.emplace_back(out.y * ring.position.x, ring.position.y, out.x * ring.position.x);
            mesh.normals.emplace_back(out.y * ring.normal.x, ring.normal.y, out.x * ring.normal.x);
            mesh.uvs.emplace_back(static_cast<float>(side) / static_cast<float>(sides), along);
            // Two rings in one place make a crease.
            if (side == sides || above->position == ring.position) continue;
            const std::uint32_t low = first + side;
            const std::uint32_t high = low - sides - 1;
            if (ring.position.x > 0) mesh.indices.insert(mesh.indices.end(), {high, low, low + 1});
            if (above->position.x > 0) mesh.indices.insert(mesh.indices.end(), {high, low + 1, high + 1});
        }
        above = &ring;
    }
    for (Vec2& uv : mesh.uvs) uv.y /= along;
    return mesh;
}

} // namespace

Mesh cube_mesh(Vec3 size) {
    for (const float extent : {size.x, size.y, size.z}) check_extent("size", extent);
    const Vec3 x{size.x / 2, 0, 0};
    const Vec3 y{0, size.y / 2, 0};
    const Vec3 z{0, 0, size.z / 2};
    Mesh mesh;
    add_face(mesh, z, x, y);
    add_face(mesh, -z, -x, y);
    add_face(mesh, x, -z, y);
    add_face(mesh, -x, z, y);
    add_face(mesh, y, x, -z);
    add_face(mesh, -y, x, z);
    return mesh;
}

Mesh plane_mesh(Vec2 size) {
    for (const float extent : {size.x, size.y}) check_extent("size", extent);
    Mesh mesh;
    add_face(mesh, {}, {size.x / 2, 0, 0}, {0, 0, -size.y / 2});
    return mesh;
}

Mesh sphere_mesh(float radius, int segments) {
    return capsule_mesh(radius, 2 * radius, segments);
}

Mesh capsule_mesh(float radius, float height, int segments) {
    check_round(radius, segments);
    check_extent("height", height);
    if (height < 2 * radius)
        throw Error(fmt::format("a capsule of radius {} cannot be only {} high", radius, height));

    const int steps = std::max(segments / 4, 1);
    std::vector<Ring> rings;
    for (int step = 0; step <= steps; ++step) {
        const Vec2 turn = direction(PI / 2 * static_cast<float>(step) / static_cast<float>(steps));
        const Vec2 normal = step == steps ? Vec2{1, 0} : Vec2{turn.y, turn.x};
        rings.push_back({normal * radius + Vec2{0, height / 2 - radius}, normal});
    }
    for (std::size_t upper = rings.size(); upper-- > 0;)
        rings.push_back({rings[upper].position * Vec2{1, -1}, rings[upper].normal * Vec2{1, -1}});
    return lathe(rings, segments);
}

Mesh cylinder_mesh(float radius, float height, int segments) {
    check_round(radius, segments);
    check_extent("height", height);
    const float top = height / 2;
    const std::array<Ring, 6> rings{{{{0, top}, {0, 1}},
                                     {{radius, top}, {0, 1}},
                                     {{radius, top}, {1, 0}},
                                     {{radius, -top}, {1, 0}},
                                     {{radius, -top}, {0, -1}},
                                     {{0, -top}, {0, -1}}}};
    return lathe(rings, segments);
}

} // namespace keel
