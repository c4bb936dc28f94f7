// The little maths that differs between the dimensions, under the same names.
#pragma once

#include <keel/transform/transform.hpp>

namespace keel::physics {

inline Vec2 turn(float rotation, Vec2 v) {
    return rotation == 0 ? v : rotated(v, rotation);
}
inline Vec3 turn(Quat rotation, Vec3 v) {
    return rotation * v;
}

/// `inner`, then `outer`.
inline float combined(float outer, float inner) {
    return outer + inner;
}
inline Quat combined(Quat outer, Quat inner) {
    return outer * inner;
}

inline float inverted(float rotation) {
    return -rotation;
}
inline Quat inverted(Quat rotation) {
    return glm::conjugate(rotation);
}

inline float tidied(float rotation) {
    return rotation;
}
inline Quat tidied(Quat rotation) {
    return normalize(rotation);
}

/// How a rotation looks from outside a space whose axes are flipped by `signs`.
inline float mirrored(float rotation, Vec2 signs) {
    return rotation * signs.x * signs.y;
}
inline Quat mirrored(Quat rotation, Vec3 signs) {
    return {rotation.w, Vec3(rotation.x, rotation.y, rotation.z) * signs * (signs.x * signs.y * signs.z)};
}

/// Whether an odd number of axes is flipped.
inline bool is_mirror(Vec2 signs) {
    return signs.x * signs.y < 0;
}
inline bool is_mirror(Vec3 signs) {
    return signs.x * signs.y * signs.z < 0;
}

/// The shortest turn from one rotation to another.
inline float spin_between(float from, float to) {
    return std::remainder(to - from, 2 * PI);
}
inline Vec3 spin_between(Quat from, Quat to) {
    const Quat change = to * inverted(from);
    const Vec3 axis = Vec3(change.x, change.y, change.z) * (change.w < 0 ? -1.0F : 1.0F);
    return normalize_or_zero(axis) * (2 * std::atan2(length(axis), std::abs(change.w)));
}

inline float torque_of(Vec2 arm, Vec2 force) {
    return arm.x * force.y - arm.y * force.x;
}
inline Vec3 torque_of(Vec3 arm, Vec3 force) {
    return cross(arm, force);
}

/// The y axis.
template <class Vec>
Vec upward() {
    Vec up{};
    up.y = 1;
    return up;
}

template <class Vec>
Vec signs_of(Vec v) {
    return mix(Vec(1), Vec(-1), glm::lessThan(v, Vec(0)));
}

template <class Transform, class Vec>
Vec to_world(const Transform& frame, Vec point) {
    return frame.position + turn(frame.rotation, point * frame.scale);
}

/// An axis of no scale gives zero.
template <class Transform, class Vec>
Vec to_local(const Transform& frame, Vec point) {
    const Vec scaled = turn(inverted(frame.rotation), point - frame.position);
    return mix(scaled / frame.scale, Vec(0), glm::equal(frame.scale, Vec(0)));
}

template <class Transform, class Rotation>
Rotation rotation_to_world(const Transform& frame, Rotation rotation) {
    return combined(frame.rotation, mirrored(rotation, signs_of(frame.scale)));
}

template <class Transform, class Rotation>
Rotation rotation_to_local(const Transform& frame, Rotation rotation) {
    return mirrored(combined(inverted(frame.rotation), rotation), signs_of(frame.scale));
}

/// `inner` as seen from outside `outer`. Shapes cannot shear, so each axis keeps only its stretch, which is
/// exact for even scales and for quarter turns.
template <class Transform>
Transform compose(const Transform& outer, const Transform& inner) {
    using Vec = decltype(Transform::position);
    const Vec signs = signs_of(outer.scale);
    const auto rotation = tidied(inner.rotation);
    Vec stretch = outer.scale * signs;
    if (stretch != Vec(stretch.x)) {
        for (glm::length_t i = 0; i < Vec::length(); ++i) {
            Vec axis{};
            axis[i] = 1;
            stretch[i] = length(outer.scale * turn(rotation, axis));
        }
    }
    return {to_world(outer, inner.position), rotation_to_world(outer, rotation),
            inner.scale * stretch * signs};
}

} // namespace keel::physics
