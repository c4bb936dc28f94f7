#pragma once

#include <keel/core/math.hpp>

#include <box2d/box2d.h>

namespace keel::physics::box2d {

/// Between the game's pixels and Box2D's metres.
struct Units {
    float pixels_per_meter = 1;

    float in(float pixels) const { return pixels / pixels_per_meter; }
    b2Vec2 in(Vec2 pixels) const { return {in(pixels.x), in(pixels.y)}; }
    /// For torques and moments, which hold a length twice.
    float in_squared(float value) const { return in(in(value)); }
    Vec2 out(b2Vec2 metres) const { return Vec2(metres.x, metres.y) * pixels_per_meter; }
    b2AABB in(const Rect& bounds) const { return {in(bounds.position), in(bounds.position + bounds.size)}; }
};

} // namespace keel::physics::box2d
