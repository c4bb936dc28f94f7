#pragma once

#include <keel/animation/animation.hpp>

namespace keel::animation {

/// Sums of 1/60 fall just short of, or just past, a round number of seconds.
inline constexpr float TIME_TOLERANCE = 1e-5F;

void setup_timers(World& world);
void setup_tweens(World& world);
void setup_sprite_animation(World& world);
void setup_camera_motion(World& world);

} // namespace keel::animation
