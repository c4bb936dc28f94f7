#include "animation/systems.hpp"

namespace keel {
namespace {

struct AnimationIsSetUp {};

} // namespace

void setup_animation(World& world) {
    if (world.has_resource<AnimationIsSetUp>()) return;
    world.insert_resource(AnimationIsSetUp{});
    animation::setup_timers(world);
    animation::setup_tweens(world);
    animation::setup_sprite_animation(world);
    animation::setup_camera_motion(world);
}

} // namespace keel
