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
    /// One that is flat has none, and gives one that takes everything to (0, 0).
    Affine2D inverse() const {
        const float area = x.x * y.y - x.y * y.x;
        if (area == 0) return {{}, {}, {}};
        const Affine2D axes{Vec2{y.y, -x.y} / area, Vec2{-y.x, x.x} / area};
        return {axes.x, axes.y, -axes.vector(origin)};
    }
    Affine2D operator*(const Affine2D& inner) const {
        return {vector(inner.x), vector(inner.y), point(inner.origin)};
    }
};

} // namespace keel
