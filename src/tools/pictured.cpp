#include "pictured.hpp"

#include "pen.hpp"

#include <keel/assets/assets.hpp>
#include <keel/render2d/renderer2d.hpp>
#include <keel/render3d/renderer3d.hpp>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/component_wise.hpp>
#include <glm/gtx/intersect.hpp>

#include <unordered_map>

namespace keel::tools {
namespace {

Rect area_of(const Sprite& sprite) {
    const Vec2 corner = -sprite.anchor * sprite.size;
    return {glm::min(corner, corner + sprite.size), glm::abs(sprite.size)};
}

/// Whether the sprite has something to see at a point of its own space.
bool covers(const Sprite& sprite, Vec2 point, const Assets& assets) {
    if (!sprite.visible || sprite.color.a <= 0 || !area_of(sprite).contains(point)) return false;
    const Texture* texture = assets.get(sprite.texture);
    if (!texture || texture->image.pixels.empty()) return true;
    const Vec2 along = point / sprite.size + sprite.anchor;
    const Vec2 from_top_left{sprite.flip_x ? 1 - along.x : along.x, sprite.flip_y ? along.y : 1 - along.y};
    const Rect whole{{}, {texture->image.width, texture->image.height}};
    const Rect region = sprite.region.size == Vec2{} ? whole : sprite.region;
    const Vec2 texel = region.position + from_top_left * region.size;
    return !whole.contains(texel) ||
           texture->image.at(static_cast<int>(texel.x), static_cast<int>(texel.y)).a > 0;
}

std::optional<Pick> pick_sprite(const World& world, const Viewpoint& viewpoint, Vec2 cursor) {
    const Vec2 point = viewpoint.ray_through(cursor).origin;
    const auto& renderer = world.resource<Renderer2D>();
    std::optional<std::pair<int, Entity>> front;
    world.query<Entity, const Sprite, With<Transform2D>>().each([&](Entity entity, const Sprite& sprite) {
        if (front > std::pair(sprite.layer, entity)) return;
        const Affine2D pose = renderer.drawn_pose(entity);
        const Vec2 own = glm::inverse(glm::mat2(pose.x, pose.y)) * (point - pose.origin);
        if (covers(sprite, own, world.resource<Assets>())) front = {sprite.layer, entity};
    });
    return front ? std::optional(Pick{front->second, Vec3(point, 0)}) : std::nullopt;
}

#ifndef KEEL_NO_3D
constexpr float MISSED = std::numeric_limits<float>::infinity();

/// Whether its mesh is not drawn as the asset has it.
bool is_deformed(const World& world, Entity entity) {
    return world.has_component<Skinned>(entity) || world.has_component<MorphWeights>(entity);
}

const Mesh& mesh_of(const World& world, const MeshRenderer& renderer) {
    static const Mesh cube = cube_mesh();
    const Mesh* mesh = world.resource<Assets>().get(renderer.mesh);
    return mesh ? *mesh : cube;
}

bool meets(const Ray3D& ray, const Bounds& bounds) {
    const Vec3 to_low = (bounds.low - ray.origin) / ray.direction;
    const Vec3 to_high = (bounds.high - ray.origin) / ray.direction;
    return !(glm::compMax(glm::min(to_low, to_high)) > glm::compMin(glm::max(to_low, to_high)));
}

float distance_to(const Ray3D& ray, const Mesh& mesh) {
    float nearest = MISSED;
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t which) { return mesh.positions.at(mesh.indices[first + which]); };
        Vec2 within{};
        float along = 0;
        if (glm::intersectRayTriangle(ray.origin, ray.direction, corner(0), corner(1), corner(2), within,
                                      along) &&
            along > 0)
            nearest = std::min(nearest, along);
    }
    return nearest;
}

float distance_to(const Ray3D& ray, const Billboard& card, const Mat4& pose, Quat facing) {
    const Vec3 ahead = facing * Vec3(0, 0, -1);
    const float along = dot(Vec3(pose[3]) - ray.origin, ahead) / dot(ray.direction, ahead);
    const Vec2 own = glm::conjugate(facing) * (ray.at(along) - Vec3(pose[3]));
    const Vec2 size = card.size * Vec2(length(pose[0]), length(pose[1]));
    return along > 0 && Rect{-card.anchor * size, size}.contains(own) ? along : MISSED;
}

std::optional<Pick> pick_solid(const World& world, const Viewpoint& viewpoint, Vec2 cursor) {
    const Ray3D ray = viewpoint.ray_through(cursor);
    std::pair<float, Entity> nearest{MISSED, {}};
    std::unordered_map<const Mesh*, Bounds> known_bounds;
    const auto distance_to_mesh = [&](Entity entity, const Mesh& mesh) {
        if (is_deformed(world, entity)) return distance_to(ray, posed_mesh(world, entity));
        const auto [bounds, is_new] = known_bounds.try_emplace(&mesh);
        if (is_new) bounds->second = mesh.bounds();
        // Its direction keeps the scale, so distances along it are the world's.
        const Mat4 to_own = glm::inverse(viewpoint.pose_of(entity));
        const Ray3D own{to_own * Vec4(ray.origin, 1), to_own * Vec4(ray.direction, 0)};
        return meets(own, bounds->second) ? distance_to(own, mesh) : MISSED;
    };
    world.query<Entity, const MeshRenderer, With<Transform3D>>().each(
        [&](Entity entity, const MeshRenderer& shown) {
            if (shown.visible)
                nearest = std::min(nearest, {distance_to_mesh(entity, mesh_of(world, shown)), entity});
        });
    const Quat facing = world.resource<Renderer3D>().view().rotation;
    world.query<Entity, const Billboard, With<Transform3D>>().each([&](Entity entity, const Billboard& card) {
        if (card.visible)
            nearest = std::min(nearest, {distance_to(ray, card, viewpoint.pose_of(entity), facing), entity});
    });
    return nearest.second ? std::optional(Pick{nearest.second, ray.at(nearest.first)}) : std::nullopt;
}

void outline_mesh(const World& world, const Viewpoint& viewpoint, Entity entity, Color color) {
    const auto* renderer = world.get<MeshRenderer>(entity);
    if (!renderer) return;
    const bool is_posed = is_deformed(world, entity);
    const Bounds bounds = is_posed ? posed_mesh(world, entity).bounds() : mesh_of(world, *renderer).bounds();
    Pen(viewpoint, color, is_posed ? Mat4{1} : viewpoint.pose_of(entity)).box(bounds.center(), bounds.size());
}
#endif

} // namespace

std::optional<Pick> pick_pictured(const World& world, const Viewpoint& viewpoint, Vec2 cursor) {
#ifndef KEEL_NO_3D
    if (viewpoint.is_3d()) return pick_solid(world, viewpoint, cursor);
#endif
    return pick_sprite(world, viewpoint, cursor);
}

void outline_pictured(const World& world, const Viewpoint& viewpoint, Entity entity, Color color) {
    if (const auto* sprite = world.get<Sprite>(entity)) {
        const Rect area = area_of(*sprite);
        Pen(viewpoint, color, viewpoint.pose_of(entity))
            .box(Vec3(area.position + area.size / 2.0F, 0), Vec3(area.size, 0));
    }
#ifndef KEEL_NO_3D
    outline_mesh(world, viewpoint, entity, color);
    if (const auto* instance = world.get<ModelInstance>(entity))
        for (const Entity node : instance->nodes) outline_mesh(world, viewpoint, node, color);
#endif
}

} // namespace keel::tools
