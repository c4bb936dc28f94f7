#include "occlusion.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace keel::render3d {
namespace {

/// Of a distance from the eye: a gap of less than this is rounding.
constexpr float ROUNDING = 2e-6F;
/// Of a box's thickness: it may reach this far into another and still count as beside it.
constexpr float GRAZE = 1e-3F;

/// Its parameter is the depth.
struct ViewRay {
    Vec3 origin;
    Vec3 direction;
};

/// Nothing unless a plane square to `axis` lies between them.
std::optional<Order> order_along(const ViewVolume& view, Vec3 axis, const ViewBox& a, const ViewBox& b,
                                 float rounding) {
    if (dot(axis, b.center - a.center) < 0) axis = -axis;
    const float a_reach = a.reach(axis);
    const float b_reach = b.reach(axis);
    const float a_end = dot(axis, a.center) + a_reach;
    const float b_start = dot(axis, b.center) - b_reach;
    if (!(b_start - a_end > rounding - GRAZE * std::min(a_reach, b_reach))) return std::nullopt;
    if (view.is_perspective() ? a_end > 0 : axis.z > 0) return Order::InFront;
    if (view.is_perspective() ? b_start < 0 : axis.z < 0) return Order::Behind;
    return Order::Unrelated;
}

/// Where the ray is halfway through it.
std::optional<float> cast_at_box(const ViewBox& box, const ViewRay& ray, float start) {
    float entry = start;
    float exit = INFINITY;
    for (int face = 0; face < 3; ++face) {
        const Vec3 normal = box.normals[face];
        const float middle = dot(normal, box.center - ray.origin);
        const float reach = box.reach(normal);
        const float speed = dot(normal, ray.direction);
        if (speed == 0) {
            if (std::abs(middle) > reach) return std::nullopt;
            continue;
        }
        entry = std::max(entry, middle / speed - reach / std::abs(speed));
        exit = std::min(exit, middle / speed + reach / std::abs(speed));
    }
    return entry <= exit && std::isfinite(exit) ? std::optional((entry + exit) / 2) : std::nullopt;
}

std::optional<float> cast_at_surface(const Surface& surface, const ViewRay& ray, float start) {
    if (!surface.shape || glm::determinant(surface.axes) == 0) return cast_at_box(surface.box, ray, start);
    const glm::mat3 to_mesh = glm::inverse(surface.axes);
    return surface.shape->cast(to_mesh * (ray.origin - surface.origin), to_mesh * ray.direction, start,
                               surface.side);
}

/// Infinite if it misses.
float entry_into(const Bounds& bounds, const ViewRay& ray, float start) {
    float entry = start;
    float exit = INFINITY;
    for (int axis = 0; axis < 3; ++axis) {
        const float low = bounds.low[axis] - ray.origin[axis];
        const float high = bounds.high[axis] - ray.origin[axis];
        const float speed = ray.direction[axis];
        if (speed == 0) {
            if (low > 0 || high < 0) return INFINITY;
            continue;
        }
        entry = std::max(entry, std::min(low / speed, high / speed));
        exit = std::min(exit, std::max(low / speed, high / speed));
    }
    return entry <= exit ? entry : INFINITY;
}

std::optional<float> cast_at(const Occluder& occluder, const ViewRay& ray, float start) {
    if (occluder.surfaces.empty()) return cast_at_box(occluder.box, ray, start);
    const auto depth_of = [&](std::size_t surface) {
        return cast_at_surface(occluder.surfaces[surface], ray, start).value_or(INFINITY);
    };
    float nearest = INFINITY;
    if (const BoxTree* tree = occluder.tree) {
        nearest = tree->least(
            nearest, [&](std::uint32_t node) { return entry_into(tree->bounds_of(node), ray, start); },
            depth_of);
    } else {
        for (std::size_t surface = 0; surface < occluder.surfaces.size(); ++surface)
            nearest = std::min(nearest, depth_of(surface));
    }
    return std::isfinite(nearest) ? std::optional(nearest) : std::nullopt;
}

/// Of two things that do not cross, any ray that meets both tells the order.
std::optional<Order> order_at(const ViewVolume& view, Vec2 point, const Occluder& a, const Occluder& b) {
    const ViewRay ray{{point * view.half_size, 0}, {point * view.spread, 1}};
    const std::optional<float> a_depth = cast_at(a, ray, view.near_plane);
    const std::optional<float> b_depth = a_depth ? cast_at(b, ray, view.near_plane) : std::nullopt;
    if (!b_depth || std::abs(*a_depth - *b_depth) <= 10 * ROUNDING * std::abs(*a_depth)) return std::nullopt;
    return *a_depth > *b_depth ? Order::Behind : Order::InFront;
}

Order order_by_rays(const ViewVolume& view, const Occluder& a, const Occluder& b) {
    constexpr std::array SHARES{0.5F, 0.15F, 0.85F};
    const ScreenArea a_area = area_of(view, a.box.center, a.box.extent());
    const ScreenArea b_area = area_of(view, b.box.center, b.box.extent());
    const ScreenArea shared{glm::max(a_area.low, b_area.low), glm::min(a_area.high, b_area.high)};
    for (const float y : SHARES) {
        for (const float x : SHARES) {
            if (const auto order = order_at(view, mix(shared.low, shared.high, Vec2(x, y)), a, b))
                return *order;
        }
    }

    // Those may all miss what is thin or hollow, so the last are aimed at the smaller one's own triangles.
    constexpr std::size_t MOST_SURFACES = 4;
    const std::span<const Surface> surfaces = (a.box.radius < b.box.radius ? a : b).surfaces;
    for (const Surface& surface : surfaces.first(std::min(surfaces.size(), MOST_SURFACES))) {
        if (!surface.shape) continue;
        for (const float share : SHARES) {
            const Vec3 target = surface.axes * surface.shape->point_on_surface(share) + surface.origin;
            if (const auto order = order_at(view, area_of(view, target, {}).low, a, b)) return *order;
        }
    }
    return Order::Unrelated;
}

/// It spares the particles in a glass ball their rays.
std::optional<Order> order_of_shell(const Occluder& shell, Vec3 point) {
    if (shell.surfaces.size() != 1) return std::nullopt;
    const auto& [box, shape, axes, origin, side] = shell.surfaces.front();
    if (!shape || shape->is_flat() || distance(point, box.center) > box.radius ||
        !shape->encloses(glm::inverse(axes) * (point - origin)))
        return std::nullopt;
    if (side == Side::Both) return std::nullopt;
    return side == Side::Back ? Order::Behind : Order::InFront;
}

/// Whether a plane through the eye and an edge of `a` has `a` on one side and `b` on the other.
bool is_outside_silhouette(const ViewVolume& view, const ViewBox& a, const ViewBox& b) {
    for (int edge = 0; edge < 12; ++edge) {
        const int along = edge / 4;
        const Vec3 point = a.center + a.half_edges[(along + 1) % 3] * ((edge & 1) != 0 ? 1.0F : -1.0F) +
                           a.half_edges[(along + 2) % 3] * ((edge & 2) != 0 ? 1.0F : -1.0F);
        const Vec3 sight = view.is_perspective() ? point : Vec3(0, 0, 1);
        const Vec3 normal = normalize_or_zero(cross(a.half_edges[along], sight));
        const float a_side = dot(normal, a.center - point);
        const float b_side = dot(normal, b.center - point);
        if (a_side * b_side < 0 && std::abs(a_side) >= (1 - GRAZE) * a.reach(normal) &&
            std::abs(b_side) >= (1 - GRAZE) * b.reach(normal))
            return true;
    }
    return false;
}

} // namespace

ViewBox ViewBox::of(const OrientedBox& box, const glm::mat3& axes, Vec3 origin) {
    const glm::mat3 ways = axes * box.axes;
    ViewBox moved{.center = axes * box.center + origin, .radius = Ball{{}, box.radius}.moved_by(axes).radius};
    for (int i = 0; i < 3; ++i) {
        moved.half_edges[i] = ways[i] * box.half_size[i];
        moved.normals[i] = normalize_or_zero(cross(ways[(i + 1) % 3], ways[(i + 2) % 3]));
    }
    // A scale of zero leaves only the flat face's normal, and the rim's follow from that.
    for (int i = 0; i < 3; ++i) {
        if (ways[i] != Vec3(0)) continue;
        moved.normals[(i + 1) % 3] = normalize_or_zero(cross(moved.normals[i], ways[(i + 2) % 3]));
        moved.normals[(i + 2) % 3] = normalize_or_zero(cross(moved.normals[i], ways[(i + 1) % 3]));
    }
    return moved;
}

ViewBox ViewBox::of(Vec3 center, Vec3 half_size) {
    return {center,
            {{half_size.x, 0, 0}, {0, half_size.y, 0}, {0, 0, half_size.z}},
            glm::mat3{1},
            length(half_size)};
}

bool ViewBox::touches(const ViewBox& other) const {
    const auto is_gap = [&](Vec3 axis) {
        return std::abs(dot(axis, other.center - center)) > NEARLY * (reach(axis) + other.reach(axis));
    };
    for (int face = 0; face < 3; ++face) {
        if (is_gap(normals[face]) || is_gap(other.normals[face])) return false;
    }
    return true;
}

ScreenArea area_of(const ViewVolume& view, Vec3 center, Vec3 extent) {
    const Vec2 near_half = view.half_size + view.spread * std::max(center.z - extent.z, view.near_plane);
    const Vec2 far_half = view.half_size + view.spread * std::max(center.z + extent.z, view.near_plane);
    const Vec2 low = center - extent;
    const Vec2 high = center + extent;
    // In this order of comparisons, NaN covers the picture.
    return {glm::min(Vec2(1), glm::max(Vec2(-1), glm::min(low / near_half, low / far_half))),
            glm::max(Vec2(-1), glm::min(Vec2(1), glm::max(high / near_half, high / far_half)))};
}

Order compare(const ViewVolume& view, const Occluder& a, const Occluder& b) {
    if (const auto order = b.surfaces.empty() ? order_of_shell(a, b.box.center) : std::nullopt) return *order;
    const float rounding = ROUNDING * (std::abs(a.box.center.z) + a.box.radius + b.box.radius);
    for (const ViewBox* box : {&a.box, &b.box}) {
        for (int face = 0; face < 3; ++face) {
            if (const auto order = order_along(view, box->normals[face], a.box, b.box, rounding))
                return *order;
        }
    }
    // This one parts two balls.
    const Vec3 between = normalize_or_zero(b.box.center - a.box.center);
    if (const auto order = order_along(view, between, a.box, b.box, rounding)) return *order;
    return order_by_rays(view, a, b);
}

bool overlap_in_picture(const ViewVolume& view, const ViewBox& a, const ViewBox& b) {
    return !is_outside_silhouette(view, a, b) && !is_outside_silhouette(view, b, a);
}

} // namespace keel::render3d
