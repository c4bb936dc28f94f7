#include "tools/picker.hpp"

#include "tools/pen.hpp"
#include "tools/widgets.hpp"

#include <keel/physics2d/physics2d.hpp>
#include <keel/render2d/renderer2d.hpp>
#include <keel/transform/hierarchy.hpp>

#include <glm/matrix.hpp>

namespace keel::tools {
namespace {

struct Pick {
    Entity entity{};
    Vec3 point{};
};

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

/// For what has no picture of its own: the entity whose origin is nearest to the cursor, if any is close.
std::optional<Pick> pick_origin(const Viewpoint& viewpoint, std::span<const Entity> entities, Vec2 cursor) {
    std::optional<Pick> nearest;
    float reach = 10;
    const Pen pen(viewpoint, {});
    for (const Entity entity : entities) {
        const Vec3 origin = viewpoint.pose_of(entity)[3];
        const std::optional<Vec2> shown = pen.locate(origin);
        if (!shown || distance(*shown, cursor) >= reach) continue;
        reach = distance(*shown, cursor);
        const Ray ray = viewpoint.ray_through(cursor);
        nearest = {entity, ray.origin + ray.direction * dot(origin - ray.origin, ray.direction)};
    }
    return nearest;
}

template <class Space>
void move_to(Editor& editor, World& world, Vec3 position) {
    using Transform = typename Space::Transform;
    if (const auto* parent = world.get<Parent>(editor.selected))
        position = glm::inverse(world_matrix(world, parent->entity)) * Vec4(position, 1);
    if (!std::isfinite(position.x + position.y + position.z)) return;
    const auto& fields = std::get<shape::Struct>(schema_of<Transform>().shape).fields;
    editor.set_field({editor.selected, &component_type<Transform>,
                      &*std::ranges::find(fields, "position", &shape::Field::name)},
                     std::make_shared<decltype(Transform::position)>(position));
    // Or else it would gather speed while it is held.
    auto* body = world.get<typename Space::RigidBody>(editor.selected);
    if (body && body->type == BodyType::Dynamic) body->velocity = {};
}

} // namespace

bool Picker::update() {
    const Vec2 cursor = vec(ImGui::GetMousePos());
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) grip_.reset();
    if (grip_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) drag(cursor);
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::GetIO().WantCaptureMouse) return false;
    pick(cursor);
    return true;
}

void Picker::pick(Vec2 cursor) {
    const std::optional<Viewpoint> flat = Viewpoint::of(world_, false);
    std::optional<Pick> found;
    // The mark of the selection is a handle, even under other things.
    if (const auto viewpoint = Viewpoint::showing(world_, editor_.selected))
        found = pick_origin(*viewpoint, {&editor_.selected, 1}, cursor);
    if (!found && flat) found = pick_sprite(world_, *flat, cursor);
    if (!found && flat)
        found = pick_origin(*flat, world_.query<Entity, With<Transform2D>>().entities(), cursor);

    editor_.selected = found ? found->entity : NULL_ENTITY;
    if (const auto viewpoint = Viewpoint::showing(world_, editor_.selected))
        grip_ = {found->point, Vec3(viewpoint->pose_of(found->entity)[3]) - found->point};
}

void Picker::drag(Vec2 cursor) {
    const std::optional<Viewpoint> viewpoint = Viewpoint::showing(world_, editor_.selected);
    if (!viewpoint) return;
    grip_->point = Vec3(Vec2(viewpoint->ray_through(cursor).origin), 0);
    move_to<Space2D>(editor_, world_, grip_->point + grip_->to_origin);
}

void Picker::outline_selection() const {
    const std::optional<Viewpoint> viewpoint = Viewpoint::showing(world_, editor_.selected);
    if (!viewpoint) return;
    const Pen pen(*viewpoint, palette::AMBER, viewpoint->pose_of(editor_.selected));
    if (const auto* sprite = world_.get<Sprite>(editor_.selected)) {
        const Rect area = area_of(*sprite);
        pen.box(Vec3(area.position + area.size / 2.0F, 0), Vec3(area.size, 0));
    }
    if (const std::optional<Vec2> origin = pen.locate({})) {
        ImGui::GetBackgroundDrawList()->AddCircle(im(*origin), 6, packed(palette::WELL), 0, 4);
        ImGui::GetBackgroundDrawList()->AddCircle(im(*origin), 6, packed(palette::AMBER), 0, 2);
    }
}

} // namespace keel::tools
