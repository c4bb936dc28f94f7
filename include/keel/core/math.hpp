#pragma once

#include <keel/core/reflect.hpp>

#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cmath>
#include <concepts>

// GLM takes only a float beside a vector of floats, and answers `size / 2` with pages of errors.
namespace glm {

template <class T>
concept KeelOtherNumber = std::integral<T> || std::same_as<T, double>;

template <length_t N>
constexpr vec<N, float> operator*(const vec<N, float>& vector, KeelOtherNumber auto factor) {
    return vector * static_cast<float>(factor);
}

template <length_t N>
constexpr vec<N, float> operator*(KeelOtherNumber auto factor, const vec<N, float>& vector) {
    return static_cast<float>(factor) * vector;
}

template <length_t N>
constexpr vec<N, float> operator/(const vec<N, float>& vector, KeelOtherNumber auto divisor) {
    return vector / static_cast<float>(divisor);
}

} // namespace glm

namespace keel {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using IVec2 = glm::ivec2;
using Quat = glm::quat;
using Mat4 = glm::mat4;

using glm::clamp;
using glm::cross;
using glm::degrees;
using glm::distance;
using glm::dot;
using glm::length;
using glm::mix;
using glm::normalize;
using glm::radians;
using glm::smoothstep;

inline constexpr float PI = 3.14159265358979323846F;

/// The unit vector `angle` radians counter-clockwise from +x.
[[gnu::const]] Vec2 direction(float angle) noexcept;

/// The inverse of `direction`, in [-PI, PI].
inline float angle_of(Vec2 v) {
    return std::atan2(v.y, v.x);
}

/// `v` turned `angle` radians counter-clockwise.
inline Vec2 rotated(Vec2 v, float angle) {
    const Vec2 turn = direction(angle);
    return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

/// `normalize`, except that a zero vector stays zero instead of becoming NaN.
template <glm::length_t N>
glm::vec<N, float> normalize_or_zero(glm::vec<N, float> v) {
    const float size = length(v);
    return size > 0 ? v / size : v;
}

/// The numbers from `low` to `high`, both included.
struct Interval {
    float low = 0;
    float high = 0;

    bool operator==(const Interval&) const = default;
};
KEEL_REFLECT(keel::Interval, low, high)

/// An axis-aligned rectangle: its corner with the smallest coordinates, and its size.
struct Rect {
    Vec2 position{};
    Vec2 size{};

    /// As sprites and colliders are placed.
    static Rect centered(Vec2 center, Vec2 size) { return {center - size / 2.0F, size}; }

    Vec2 center() const { return position + size / 2.0F; }
    bool operator==(const Rect&) const = default;
    bool contains(Vec2 point) const {
        const Vec2 inside = point - position;
        return inside.x >= 0 && inside.y >= 0 && inside.x < size.x && inside.y < size.y;
    }
};
KEEL_REFLECT(keel::Rect, position, size)

template <glm::length_t N, class T, glm::qualifier Q>
struct Reflect<glm::vec<N, T, Q>> : ReflectAsArray<glm::vec<N, T, Q>, T, N> {};

/// In the order x, y, z, w.
template <>
struct Reflect<Quat> : ReflectAsArray<Quat, float, 4> {};

template <>
struct Reflect<Mat4> : ReflectAsArray<Mat4, Vec4, 4> {};

} // namespace keel
