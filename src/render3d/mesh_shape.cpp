#include "mesh_shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace keel::render3d {
namespace {

/// Of a mesh's radius: a bend of less than this is rounding.
constexpr float FLATNESS = 1e-4F;

std::array<Vec3, 3> corners_of(const Mesh& mesh, std::size_t triangle) {
    const std::uint32_t* indices = &mesh.indices[3 * triangle];
    return {mesh.positions[indices[0]], mesh.positions[indices[1]], mesh.positions[indices[2]]};
}

OrientedBox box_along(const Mesh& mesh, const glm::mat3& axes) {
    if (mesh.positions.empty()) return {};
    Bounds bounds{Vec3(INFINITY), Vec3(-INFINITY)};
    for (const Vec3 position : mesh.positions)
        bounds = {glm::min(bounds.low, position * axes), glm::max(bounds.high, position * axes)};
    OrientedBox box{axes * bounds.center(), axes, bounds.size() / 2.0F};
    for (const Vec3 position : mesh.positions)
        box.radius = std::max(box.radius, distance(position, box.center));
    return box;
}

/// Along the largest triangle, which fits a pane that was modelled at a slant.
glm::mat3 axes_of_largest_face(const Mesh& mesh) {
    glm::mat3 axes{1};
    float largest = 0;
    for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const auto [a, b, c] = corners_of(mesh, triangle);
        const Vec3 normal = cross(b - a, c - a);
        if (!(length(normal) > largest)) continue;
        largest = length(normal);
        // The longest edge may be a quad's diagonal.
        const Vec3 edge =
            normalize(std::ranges::min({b - a, c - b, a - c}, {}, [](Vec3 side) { return dot(side, side); }));
        axes = {edge, cross(normal / largest, edge), normal / largest};
    }
    return axes;
}

OrientedBox tight_box(const Mesh& mesh) {
    const auto area = [](Vec3 size) { return size.x * size.y + size.y * size.z + size.z * size.x; };
    const OrientedBox upright = box_along(mesh, glm::mat3{1});
    const OrientedBox slanted = box_along(mesh, axes_of_largest_face(mesh));
    return area(slanted.half_size) < area(upright.half_size) ? slanted : upright;
}

/// Nothing unless every vertex is behind every face.
std::optional<float> inner_radius_of(const Mesh& mesh, const OrientedBox& box) {
    constexpr std::size_t MOST_TESTS = std::size_t{1} << 22;
    if (mesh.triangle_count() * mesh.positions.size() > MOST_TESTS) return std::nullopt;
    const float tolerance = FLATNESS * box.radius;
    float radius = box.radius;
    for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const auto [a, b, c] = corners_of(mesh, triangle);
        const Vec3 normal = cross(b - a, c - a);
        // A sliver, as at a sphere's pole, may face any way.
        if (length(normal) <= tolerance * tolerance) continue;
        const float limit = dot(normal, a) + tolerance * length(normal);
        for (const Vec3 position : mesh.positions) {
            if (dot(normal, position) > limit) return std::nullopt;
        }
        radius = std::min(radius, dot(normal, a - box.center) / length(normal));
    }
    return radius;
}

/// By the method of Möller and Trumbore. Infinite for a miss.
float cast_at_triangle(const std::array<Vec3, 3>& corners, Vec3 origin, Vec3 direction, Side side) {
    const Vec3 u_edge = corners[1] - corners[0];
    const Vec3 v_edge = corners[2] - corners[0];
    const Vec3 across = cross(direction, v_edge);
    const float facing = dot(u_edge, across);
    if (facing == 0 || side == (facing > 0 ? Side::Back : Side::Front)) return INFINITY;
    const Vec3 offset = (origin - corners[0]) / facing;
    const Vec3 along = cross(offset, u_edge);
    const float u = dot(offset, across);
    const float v = dot(direction, along);
    // So that a ray cannot slip between two triangles.
    constexpr float SEAM = 1e-4F;
    return u >= -SEAM && v >= -SEAM && u + v <= 1 + SEAM ? dot(v_edge, along) : INFINITY;
}

} // namespace

MeshShape::MeshShape(const Mesh& mesh)
    : mesh_(&mesh),
      box_(tight_box(mesh)),
      is_flat_(std::min({box_.half_size.x, box_.half_size.y, box_.half_size.z}) <= FLATNESS * box_.radius),
      inner_radius_(is_flat_ ? std::nullopt : inner_radius_of(mesh, box_)) {}

Vec3 MeshShape::point_on_surface(float share) const {
    const auto triangle = static_cast<std::size_t>(share * static_cast<float>(mesh_->triangle_count()));
    if (triangle >= mesh_->triangle_count()) return box_.center;
    const auto [a, b, c] = corners_of(*mesh_, triangle);
    return (a + b + c) / 3.0F;
}

void MeshShape::add_subtree(std::span<std::uint32_t> triangles) const {
    constexpr std::size_t LEAF_SIZE = 4;
    Bounds bounds{Vec3(INFINITY), Vec3(-INFINITY)};
    for (const std::uint32_t triangle : triangles) {
        for (const Vec3 corner : corners_of(*mesh_, triangle))
            bounds = {glm::min(bounds.low, corner), glm::max(bounds.high, corner)};
    }
    const std::size_t node = nodes_.size();
    const float margin = FLATNESS * box_.radius;
    nodes_.push_back({{bounds.low - margin, bounds.high + margin}});
    if (triangles.size() <= LEAF_SIZE) {
        nodes_[node].first = static_cast<std::uint32_t>(triangles.data() - triangles_.data());
        nodes_[node].count = static_cast<std::uint32_t>(triangles.size());
    } else {
        const Vec3 size = bounds.size();
        int axis = size.x > size.y ? 0 : 1;
        if (size.z > size[axis]) axis = 2;
        const std::span<std::uint32_t> lower = triangles.first(triangles.size() / 2);
        std::ranges::nth_element(triangles, triangles.begin() + std::ssize(lower), {},
                                 [&](std::uint32_t triangle) {
                                     const auto [a, b, c] = corners_of(*mesh_, triangle);
                                     return a[axis] + b[axis] + c[axis];
                                 });
        add_subtree(lower);
        add_subtree(triangles.subspan(lower.size()));
    }
    nodes_[node].skip = static_cast<std::uint32_t>(nodes_.size());
}

std::optional<float> MeshShape::cast(Vec3 origin, Vec3 direction, float start, Side side) const {
    if (nodes_.empty()) {
        triangles_.resize(mesh_->triangle_count());
        std::iota(triangles_.begin(), triangles_.end(), 0);
        add_subtree(triangles_);
    }
    const Vec3 slowness = 1.0F / direction;
    float nearest = INFINITY;
    for (std::size_t index = 0; index < nodes_.size();) {
        const Node& node = nodes_[index];
        const Vec3 to_low = (node.bounds.low - origin) * slowness;
        const Vec3 to_high = (node.bounds.high - origin) * slowness;
        const Vec3 entries = glm::min(to_low, to_high);
        const Vec3 exits = glm::max(to_low, to_high);
        if (std::max({start, entries.x, entries.y, entries.z}) >
            std::min({nearest, exits.x, exits.y, exits.z})) {
            index = node.skip;
            continue;
        }
        for (const std::uint32_t triangle : std::span(triangles_).subspan(node.first, node.count)) {
            const float t = cast_at_triangle(corners_of(*mesh_, triangle), origin, direction, side);
            if (t >= start) nearest = std::min(nearest, t);
        }
        ++index;
    }
    return std::isfinite(nearest) ? std::optional(nearest) : std::nullopt;
}

} // namespace keel::render3d
