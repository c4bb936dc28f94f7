// Turns course.glb into a level. The first word of an outermost node's name gives its part in the game, so a
// course can be made in any modelling program. Nodes with other names are scenery.
#include "game.hpp"

namespace marble {
namespace {

using keel::Collider3D;

constexpr float GRIP = 0.8F;
constexpr RigidBody3D DRIVEN{.type = keel::BodyType::Kinematic};

struct Node {
    template <class... Components>
    void add(Components... components) const {
        world.add_component(entity, std::move(components)...);
    }

    Collider3D surface() const {
        return {.shape = keel::triangle_mesh_of(keel::merged_mesh(world, entity)), .friction = GRIP};
    }

    Collider3D solid(float friction = GRIP) const {
        return {.shape = keel::convex_hull_of(keel::merged_mesh(world, entity)), .friction = friction};
    }

    /// For "door gate", the partner "plate" is the node "plate gate".
    Entity partner(const std::string& other_part) const {
        const std::string name = other_part + " " + detail;
        if (const Entity found = keel::find_node(world, course, name)) return found;
        throw keel::Error("the course needs a node named '" + name + "'");
    }

    World& world;
    Entity course;
    Entity entity;
    /// The first word of its name, and the rest.
    std::string part;
    std::string detail;
};

Node read_node(World& world, Entity course, Entity entity) {
    // Modelling programs call copies "gem.001" and so on.
    const std::string& full_name = world.get<keel::Name>(entity)->text;
    const std::string name = full_name.substr(0, full_name.find('.'));
    const std::size_t space = name.find(' ');
    return {world, course, entity, name.substr(0, space),
            space == std::string::npos ? "" : name.substr(space + 1)};
}

Collider3D sensor(keel::Shape3D shape) {
    return {.shape = std::move(shape), .sensor = true};
}

/// About the node's own x axis, from where it stands until it has tipped forward by `angle`.
keel::Joint3D tipping_hinge(float angle) {
    return {.kind = keel::HingeJoint{.limits = {{-angle, 0}}}};
}

keel::ParticleEmitter3D glimmer(float rate, Vec3 area) {
    return {.rate = rate,
            .style = {.lifetime = {1, 2},
                      .start_color = MAGIC_COLOR,
                      .end_color = MAGIC_COLOR.with_alpha(0),
                      .fade_in = 0.2F},
            .area = area,
            .gravity = UP,
            .brightness = 4};
}

void add_machinery(const Node& node) {
    const std::string& part = node.part;
    const Transform3D transform = *node.world.get<Transform3D>(node.entity);
    if (part == "ground") node.add(node.surface());
    // The model's own clip moves these two.
    if (part == "sweeper") node.add(DRIVEN, node.solid());
    if (part == "ferry") node.add(DRIVEN, node.surface());

    if (part == "toy") node.add(RigidBody3D{.mass = 0.1F}, node.solid(0.5F));
    if (part == "crate")
        node.add(RigidBody3D{.mass = 1.5F, .damping = 1}, node.solid(0.2F), Needed{transform});
    if (part == "domino") node.add(RigidBody3D{.mass = 0.1F}, node.solid(0.2F), tipping_hinge(keel::PI / 2));
    if (part == "seesaw") node.add(RigidBody3D{.mass = 1.5F}, node.solid(), tipping_hinge(0.42F));
    if (part == "wall") node.add(RigidBody3D{.mass = 1.5F}, node.solid(0.5F), tipping_hinge(1.66F));
    if (part == "door") {
        const Transform3D open = *node.world.get<Transform3D>(node.partner("opened"));
        node.add(DRIVEN, node.solid(), Door{node.partner("plate"), transform, open});
    }
}

void add_triggers(const Node& node) {
    constexpr RigidBody3D SPINNING{.type = keel::BodyType::Kinematic, .angular_velocity = {0, 2, 0}};
    const std::string& part = node.part;
    if (part == "gem") node.add(Gem{}, sensor(keel::Sphere{0.5F}), SPINNING);
    if (part == "plate") node.add(Plate{}, sensor(keel::Box3{{2, 0.4F, 2}}));
    if (part == "checkpoint") node.add(Checkpoint{node.detail}, sensor(keel::Box3{{8, 4, 1}}));
    if (part == "spring") node.add(Spring{}, sensor(keel::Cylinder{0.6F, 0.3F}), glimmer(15, {1, 0, 1}));
    if (part == "goal") node.add(Goal{}, sensor(keel::Cylinder{1.6F, 0.3F}), glimmer(60, {2.6F, 0.2F, 2.6F}));
}

void add_lighting(const Node& node) {
    if (node.part == "lantern") node.add(keel::PointLight{Color::hex(0xffa94d), 1.5F, 4.5F});
    if (node.part == "goal") node.add(keel::PointLight{MAGIC_COLOR, 2, 7});
    if (auto* look = node.world.get<keel::MeshRenderer>(node.entity); look && node.part == "cloud")
        look->cast_shadows = false;
}

} // namespace

void spawn_course(World& world) {
    const auto model = world.resource<keel::Assets>().load_or_throw<keel::Model>("course.glb");
    const Entity course = world.spawn(Transform3D{}, keel::ModelInstance{model},
                                      keel::AnimationPlayer{"machinery"}, on_this_screen(world));
    world.flush();
    for (const Entity entity : keel::children_of(world, course)) {
        const Node node = read_node(world, course, entity);
        add_machinery(node);
        add_triggers(node);
        add_lighting(node);
    }
    world.flush();

    const auto first = world.query<const Transform3D, Checkpoint>().first();
    if (!first) throw keel::Error("the course needs a checkpoint, since the marble starts at the first");
    auto [transform, checkpoint] = *first;
    checkpoint.is_reached = true;
    world.resource<Run>() = {.all_gems = static_cast<int>(world.query<With<Gem>>().count()),
                             .start = transform.position,
                             .hint = checkpoint.hint};
}

} // namespace marble
