// The kinds of Joint2D and Joint3D. Lengths are in the dimension's own unit, and angles in radians.
#pragma once

#include <keel/core/math.hpp>

#include <limits>
#include <optional>
#include <variant>

namespace keel {

struct JointMotor {
    float speed = 0;
    /// For a hinge, a torque.
    float max_force = std::numeric_limits<float>::max();

    bool operator==(const JointMotor&) const = default;
};
KEEL_REFLECT(keel::JointMotor, speed, max_force)

/// Holds two bodies as one.
struct FixedJoint {
    bool operator==(const FixedJoint&) const = default;
};
KEEL_REFLECT(keel::FixedJoint)

/// Lets the body turn about the anchor. Positive is counter-clockwise, in 3D seen from the tip of the axis.
struct HingeJoint {
    /// How far it may turn from where it was made, within [-PI, PI].
    std::optional<Interval> limits{};
    std::optional<JointMotor> motor{};

    bool operator==(const HingeJoint&) const = default;
};
KEEL_REFLECT(keel::HingeJoint, limits, motor)

/// Lets the body move along the axis, without turning.
struct SliderJoint {
    /// How far it may slide from where it was made.
    std::optional<Interval> limits{};
    std::optional<JointMotor> motor{};

    bool operator==(const SliderJoint&) const = default;
};
KEEL_REFLECT(keel::SliderJoint, limits, motor)

/// Keeps the anchors a length apart.
struct DistanceJoint {
    /// If empty, physics fills in the distance that it finds.
    std::optional<float> length{};
    /// A rope lets them come closer.
    bool rope = false;

    bool operator==(const DistanceJoint&) const = default;
};
KEEL_REFLECT(keel::DistanceJoint, length, rope)

/// Draws the anchors towards a length apart. It feels the same whatever the masses.
struct SpringJoint {
    /// If empty, physics fills in the distance that it finds.
    std::optional<float> length{};
    /// Swings a second.
    float frequency = 2;
    /// At 0 it swings on, and at 1 it settles without overshooting.
    float damping_ratio = 0.3F;

    bool operator==(const SpringJoint&) const = default;
};
KEEL_REFLECT(keel::SpringJoint, length, frequency, damping_ratio)

using JointKind = std::variant<FixedJoint, HingeJoint, SliderJoint, DistanceJoint, SpringJoint>;

} // namespace keel
