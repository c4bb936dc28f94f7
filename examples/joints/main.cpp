// One machine for each kind of joint. Click to drop a crate.
#include <keel/keel.hpp>

using keel::Color;
using keel::Entity;
using keel::Joint2D;
using keel::Vec2;

Entity spawn_box(keel::Commands& commands, Vec2 position, Vec2 size, Color color) {
    return commands.spawn(keel::Transform2D{.position = position}, keel::RigidBody2D{},
                          keel::Collider2D{.shape = keel::Box2{size}},
                          keel::Sprite{.color = color, .size = size});
}

void spawn_crate(keel::Commands& commands, Vec2 position) {
    spawn_box(commands, position, {28, 28}, Color::hex(0xd8dee9));
}

void build_machines(keel::Commands& commands) {
    const auto jointed = [&](Vec2 position, Vec2 size, std::uint32_t rgb, const Joint2D& joint) {
        const Entity body = spawn_box(commands, position, size, Color::hex(rgb));
        commands.add_component(body, joint);
        return body;
    };

    // A windmill: a hinge with a motor, and a second blade fixed to the first. With no `other`, a joint holds
    // on to the world.
    const Entity blade =
        jointed({130, 440}, {180, 14}, 0xff5d73, {.kind = keel::HingeJoint{.motor = {{.speed = 1}}}});
    jointed({130, 440}, {14, 180}, 0xff5d73, {.kind = keel::FixedJoint{}, .other = blade});

    // A pendulum on a rod, and a weight on a spring.
    jointed({460, 480}, {36, 36}, 0xffb347, {.kind = keel::DistanceJoint{}, .other_anchor = Vec2(370, 570)});
    jointed({560, 500}, {48, 36}, 0x7bd88f,
            {.kind = keel::SpringJoint{.frequency = 0.6F, .damping_ratio = 0.02F},
             .other_anchor = Vec2(560, 570)});

    // A lift, whose motor raises it to its limit.
    jointed({715, 60}, {110, 14}, 0x6cb6ff,
            {.kind = keel::SliderJoint{.limits = {{0, 340}}, .motor = {{.speed = 80}}}, .axis = {0, 1}});

    // A bridge: each plank is hinged to the one before. The last needs a second joint, on an entity of its
    // own.
    Entity plank;
    for (int i = 0; i < 14; ++i) {
        const Vec2 position(60 + 40 * i, 190);
        plank = jointed(position, {37, 12}, 0xb5835a,
                        {.kind = keel::HingeJoint{}, .other = plank, .anchor = {-20, 0}});
    }
    commands.spawn(Joint2D{
        .kind = keel::HingeJoint{}, .anchor = {20, 0}, .other_anchor = Vec2(580, 190), .body = plank});

    for (const Vec2 position : {Vec2(280, 240), Vec2(315, 280), Vec2(350, 240), Vec2(715, 90)})
        spawn_crate(commands, position);
}

void drop_and_clear_crates(keel::Query<Entity, const keel::Transform2D> all, const keel::InputState& input,
                           keel::Commands& commands) {
    if (input.is_mouse_pressed(keel::MouseButton::Left)) spawn_crate(commands, input.mouse_world_position());
    for (auto [entity, transform] : all)
        if (transform.position.y < -100) commands.despawn(entity);
}

void draw_joints(keel::Query<Entity, const Joint2D> joints, const keel::Renderer2D& renderer,
                 keel::Shapes& shapes) {
    const auto place = [&](Entity body, Vec2 anchor) {
        return body ? renderer.drawn_pose(body).point(anchor) : anchor;
    };
    for (auto [entity, joint] : joints) {
        // Physics fills it in at the first tick.
        if (!joint.other_anchor) continue;
        const Vec2 own = place(joint.body ? joint.body : entity, joint.anchor);
        const Vec2 other = place(joint.other, *joint.other_anchor);
        shapes.line(own, other, {.color = Color::hex(0x69708f), .thickness = 3, .layer = -1});
        shapes.circle(other, 4);
    }
}

int main(int argc, char** argv) {
    keel::App app({.title = "Joints", .width = 800, .height = 600, .virtual_resolution = {{800, 600}}}, argc,
                  argv);
    keel::setup_renderer_2d(app);
    keel::setup_physics_2d(app);
    build_machines(app.world().commands());
    app.system(keel::Phase::Update, drop_and_clear_crates);
    app.system(keel::Phase::PreRender, draw_joints);
    return app.run();
}
