#pragma once

#include <keel/animation/camera_motion.hpp>
#include <keel/animation/sprite_animation.hpp>
#include <keel/animation/timer.hpp>
#include <keel/animation/tween.hpp>
#include <keel/ecs/world.hpp>

namespace keel {

namespace places {
inline constexpr Place TIMERS{"timers", Phase::PreUpdate, -200};
/// Before physics, so a tweened platform carries what stands on it.
inline constexpr Place TWEENS{"tweens", Phase::PreUpdate, -100};
/// After the game's systems, so a clip that they choose shows in the same tick.
inline constexpr Place SPRITE_ANIMATION{"sprite animation", Phase::PostUpdate, 500};
inline constexpr Place CAMERA_FOLLOW_2D{"2D camera follow", Phase::PreRender, -700};
inline constexpr Place CAMERA_SHAKE_2D{"2D camera shake", Phase::PreRender, -690};
} // namespace places

/// Timers, tweens, sprite animation, and cameras that follow and shake. It starts no renderer.
void setup_animation(World& world);

} // namespace keel
