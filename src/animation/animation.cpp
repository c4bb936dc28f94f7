#include "systems.hpp"

namespace keel {
namespace {

struct AnimationIsSetUp {};

} // namespace

void setup_animation(World& world) {
    if (world.has_resource<AnimationIsSetUp>()) return;
    world.insert_resource(AnimationIsSetUp{});
    world.register_component<Timer>();
    world.register_component<Tween>();
    world.register_component<SpriteAnimation>();
    world.register_component<CameraFollow2D>();
    world.register_component<CameraShake2D>();
    animation::setup_timers(world);
    animation::setup_tweens(world);
    animation::setup_sprite_animation(world);
    animation::setup_camera_motion(world);
}

} // namespace keel
