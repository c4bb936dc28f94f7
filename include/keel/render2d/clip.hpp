#pragma once

#include <keel/core/math.hpp>
#include <keel/ecs/type_info.hpp>

namespace keel {

/// Hides what lies outside a rectangle: the entity's sprite, tiles and particles, and those of every entity
/// under it. Where several apply, only what is inside all of them shows.
struct Clip2D {
    /// In the world, so it does not move with the entity. With no area, nothing shows.
    Rect rect{};
};
KEEL_REFLECT(keel::Clip2D, rect)
KEEL_PRESENTATION(Clip2D)
KEEL_NEEDS(Clip2D, keel::setup_renderer_2d)

/// What is inside both. It has no size if they do not overlap, or if either holds a NaN.
Rect intersection(const Rect& a, const Rect& b);

} // namespace keel
