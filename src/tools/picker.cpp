#include "picker.hpp"

#include "pen.hpp"
#include "widgets.hpp"

#include <keel/model/instance.hpp>
#include <keel/physics2d/physics2d.hpp>
#include <keel/physics3d/physics3d.hpp>
#include <keel/transform/hierarchy.hpp>

#include <glm/matrix.hpp>

namespace keel::tools {
namespace {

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
        const Ray3D ray = viewpoint.ray_through(cursor);
        nearest = {entity, ray.at(dot(origin - ray.origin, ray.direction))};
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

std::optional<Pick> Picker::find_at(Vec2 cursor) const {
    // The mark of the selection is a handle, even under other things.
    if (const auto viewpoint = Viewpoint::showing(world_, editor_.selected))
        if (const auto found = pick_origin(*viewpoint, {&editor_.selected, 1}, cursor)) return found;

    const std::optional<Viewpoint> flat = Viewpoint::of(world_, false);
    const std::optional<Viewpoint> spatial = Viewpoint::of(world_, true);
    std::optional<Pick> found;
    if (flat) found = pick_pictured(world_, *flat, cursor);
    if (!found && spatial) found = pick_pictured(world_, *spatial, cursor);
    if (!found && flat)
        found = pick_origin(*flat, world_.query<Entity, With<Transform2D>>().entities(), cursor);
    if (!found && spatial)
        found = pick_origin(*spatial, world_.query<Entity, With<Transform3D>>().entities(), cursor);
    if (!found || found->entity == editor_.selected) return found;

    // A model moves as one, unless its part was chosen in the list.
    const auto* part = world_.get<PartOfModel>(found->entity);
    if (part && world_.is_alive(part->instance)) found->entity = part->instance;
    return found;
}

void Picker::pick(Vec2 cursor) {
    const std::optional<Pick> found = find_at(cursor);
    editor_.selected = found ? found->entity : NULL_ENTITY;
    const std::optional<Viewpoint> viewpoint = Viewpoint::showing(world_, editor_.selected);
    if (!viewpoint) return;
    const Vec3 sight = viewpoint->ray_through(cursor).direction;
    // Level ground that is seen edge-on would turn a pixel into many metres.
    constexpr float SHALLOWEST = 0.15F;
    grip_ = {found->point, Vec3(viewpoint->pose_of(found->entity)[3]) - found->point,
             std::abs(sight.y) > SHALLOWEST ? Vec3(0, 1, 0) : sight};
}

void Picker::drag(Vec2 cursor) {
    const std::optional<Viewpoint> viewpoint = Viewpoint::showing(world_, editor_.selected);
    if (!viewpoint) return;
    const Ray3D ray = viewpoint->ray_through(cursor);
    const bool is_lifting = viewpoint->is_3d() && ImGui::GetIO().KeyShift;
    const Vec3 normal = is_lifting ? ray.direction * Vec3(1, 0, 1) : grip_->normal;
    const float along = dot(grip_->point - ray.origin, normal) / dot(ray.direction, normal);
    if (!(along > 0 && std::isfinite(along))) return;
    if (is_lifting)
        grip_->point.y = ray.at(along).y;
    else
        grip_->point = ray.at(along);
    const auto move = viewpoint->is_3d() ? move_to<physics::Space3D> : move_to<physics::Space2D>;
    move(editor_, world_, grip_->point + grip_->to_origin);
}

void Picker::outline_selection() const {
    const std::optional<Viewpoint> viewpoint = Viewpoint::showing(world_, editor_.selected);
    if (!viewpoint) return;
    const Pen pen(*viewpoint, palette::AMBER, viewpoint->pose_of(editor_.selected));
    outline_pictured(world_, *viewpoint, editor_.selected, palette::AMBER);
    if (const std::optional<Vec2> origin = pen.locate({})) {
        ImGui::GetBackgroundDrawList()->AddCircle(im(*origin), 6, packed(palette::WELL), 0, 4);
        ImGui::GetBackgroundDrawList()->AddCircle(im(*origin), 6, packed(palette::AMBER), 0, 2);
    }
}

} // namespace keel::tools
