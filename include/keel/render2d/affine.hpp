#pragma once

#include <keel/transform/transform.hpp>

namespace keel {

/// A 2D transform as its axes and origin. Unlike Transform2D it can hold the shear that parents cause.
struct Affine2D {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin{};

    static Affine2D of(const Transform2D& transform) {
        // Most sprites are upright, and a sine costs more than the rest of a sprite.
        const Vec2 turn = transform.rotation == 0 ? Vec2{1, 0} : direction(transform.rotation);
        return {turn * transform.scale.x, Vec2{-turn.y, turn.x} * transform.scale.y, transform.position};
    }
    /// Takes the unit square to `rect`.
    static Affine2D of(const Rect& rect) { return {{rect.size.x, 0}, {0, rect.size.y}, rect.position}; }

    Vec2 vector(Vec2 v) const { return x * v.x + y * v.y; }
    Vec2 point(Vec2 p) const { return vector(p) + origin; }
    Affine2D operator*(const Affine2D& inner) const {
        return {vector(inner.x), vector(inner.y), point(inner.origin)};
    }
};

} // namespace keel
