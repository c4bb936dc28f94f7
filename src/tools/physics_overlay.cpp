#include "physics_overlay.hpp"

#include "each_physics.hpp"
#include "widgets.hpp"

namespace keel::tools {
namespace {

namespace inks {
constexpr Color DYNAMIC = palette::GREEN;
constexpr Color ASLEEP = Color::hex(0x2f8f7a);
constexpr Color KINEMATIC = palette::BLUE;
constexpr Color STATIC = Color::hex(0xb4bccd);
constexpr Color SENSOR = Color::hex(0xf2e35c);
constexpr Color CONTACT = palette::RED;
constexpr Color JOINT = palette::VIOLET;
constexpr Color RAY = Color::hex(0xff9a3d);
} // namespace inks

Vec3 lifted(Vec2 point) {
    return {point, 0};
}

Vec3 lifted(Vec3 point) {
    return point;
}

/// A normal is drawn 16 pixels long in 2D, and a quarter of a metre in 3D.
template <class Touch>
void draw_touch(const Pen& pen, const Touch& touch) {
    const float reach = touch.point.length() == 2 ? 16 : 0.25F;
    pen.dot(lifted(touch.point));
    pen.line(lifted(touch.point), lifted(touch.point + touch.normal * reach));
}

template <class Space>
Color ink_of(const BasicPhysics<Space>& physics, const typename BasicPhysics<Space>::Placement& placement) {
    if (placement.type == BodyType::Static) return inks::STATIC;
    if (placement.type == BodyType::Kinematic) return inks::KINEMATIC;
    return physics.is_sleeping(placement.body) ? inks::ASLEEP : inks::DYNAMIC;
}

template <class Space>
void draw_colliders(const World& world, const BasicPhysics<Space>& physics, const Viewpoint& viewpoint,
                    Outliner& outliner) {
    using Collider = typename Space::Collider;
    world.query<Entity, const Collider>().each([&](Entity entity, const Collider& collider) {
        const auto placement = physics.placement_of(entity);
        if (!placement) return;
        Mat4 pose = to_matrix(typename Space::Transform{placement->pose.position, placement->pose.rotation});
        // The picture lies between two ticks, and the outline is to stay on it.
        pose[3] += viewpoint.pose_of(entity)[3] - world_matrix(world, entity)[3];
        const Pen pen(viewpoint, collider.sensor ? inks::SENSOR : ink_of(physics, *placement), pose);
        outliner.draw(pen, collider.shape, placement->pose.scale);
    });
}

/// A line between its anchors, and a faint one from each to its body.
template <class Joint>
void draw_joints(const World& world, const Viewpoint& viewpoint) {
    const Pen pen(viewpoint, inks::JOINT);
    const Pen faint(viewpoint, inks::JOINT.with_alpha(0.45F));
    const auto draw_end = [&](Entity body, Vec3 anchor) {
        if (body) {
            const Mat4 pose = viewpoint.pose_of(body);
            anchor = pose * Vec4(anchor, 1);
            faint.line(pose[3], anchor);
        }
        pen.dot(anchor);
        return anchor;
    };
    world.query<Entity, const Joint>().each([&](Entity entity, const Joint& joint) {
        if (!joint.enabled || !joint.other_anchor) return;
        pen.line(draw_end(joint.body ? joint.body : entity, lifted(joint.anchor)),
                 draw_end(joint.other, lifted(*joint.other_anchor)));
    });
}

/// Faint beyond what it hit.
template <class Vec>
void draw_ray(const Viewpoint& viewpoint, const BasicRay<Vec>& ray) {
    const Pen pen(viewpoint, inks::RAY);
    const Vec3 stop = lifted(mix(ray.start, ray.end, ray.nearest ? ray.nearest->alpha : 1));
    pen.line(lifted(ray.start), stop);
    if (!ray.nearest) return;
    Pen(viewpoint, inks::RAY.with_alpha(0.25F)).line(stop, lifted(ray.end));
    draw_touch(pen, *ray.nearest);
}

void show_choice(const char* label, bool& is_shown, Color ink) {
    ImGui::PushStyleColor(ImGuiCol_CheckMark, im(ink));
    ImGui::Checkbox(label, &is_shown);
    ImGui::PopStyleColor();
}

} // namespace

void PhysicsOverlay::show_choices() {
    bool has_physics = false;
    each_physics(world_, [&](const auto& /*physics*/) { has_physics = true; });
    if (!has_physics) return;
    show_choice("Colliders", shows_colliders_, palette::TEXT);
    ImGui::Indent(ImGui::GetFrameHeightWithSpacing());
    show_legend(inks::DYNAMIC, "dynamic");
    show_legend(inks::ASLEEP, "asleep");
    show_legend(inks::KINEMATIC, "kinematic");
    show_legend(inks::STATIC, "static");
    show_legend(inks::SENSOR, "sensor");
    ImGui::Unindent(ImGui::GetFrameHeightWithSpacing());
    show_choice("Contacts", shows_contacts_, inks::CONTACT);
    show_choice("Joints", shows_joints_, inks::JOINT);
    show_choice("Rays", shows_rays_, inks::RAY);
}

void PhysicsOverlay::draw(const Viewpoint& viewpoint) {
    each_physics(world_, [&]<class Space>(const BasicPhysics<Space>& physics) {
        if (viewpoint.is_3d() == std::is_same_v<Space, physics::Space3D>) draw_space(physics, viewpoint);
    });
}

template <class Space>
void PhysicsOverlay::draw_space(const BasicPhysics<Space>& physics, const Viewpoint& viewpoint) {
    if (shows_colliders_) draw_colliders(world_, physics, viewpoint, outliner_);
    if (shows_joints_) draw_joints<typename Space::Joint>(world_, viewpoint);
    if (shows_contacts_) {
        const Pen pen(viewpoint, inks::CONTACT);
        for (const auto& contact : physics.contacts()) draw_touch(pen, contact);
    }
    if (shows_rays_)
        for (const auto& ray : physics.recorded_rays()) draw_ray(viewpoint, ray);
}

void PhysicsOverlay::end_frame(bool is_shown) {
    outliner_.end_frame();
    const bool wants_rays = is_shown && shows_rays_;
    if (!std::exchange(is_recording_rays_, wants_rays) && !wants_rays) return;
    each_physics(world_, [&](const auto& physics) { physics.record_rays(wants_rays); });
}

} // namespace keel::tools
