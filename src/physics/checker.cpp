#include "physics/checker.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

namespace keel::physics {

void Checker::finite(std::string_view field, Quat rotation) const {
    finite(field, Vec4(rotation.x, rotation.y, rotation.z, rotation.w));
    if (length(rotation) < SMALLEST) fail(field, "is all zeros; no rotation is Quat{1, 0, 0, 0}");
}

void Checker::capsule(float radius, float height) const {
    positive("shape.radius", radius);
    positive("shape.height", height);
    if (height < 2 * radius)
        fail("shape.height", fmt::format("is {}, but includes two caps of radius {}", height, radius));
}

void Checker::joint_kind(const JointKind& kind) const {
    const auto check = [&]<class Kind>(const Kind& joint) {
        if constexpr (requires { joint.limits; }) {
            const float widest = std::is_same_v<Kind, HingeJoint> ? PI : LARGEST;
            const Interval limits = joint.limits.value_or(Interval{});
            within("kind.limits.low", limits.low, -widest, widest);
            within("kind.limits.high", limits.high, limits.low, widest);
            const JointMotor motor = joint.motor.value_or(JointMotor{});
            finite("kind.motor.speed", motor.speed);
            not_negative("kind.motor.max_force", std::min(motor.max_force, LARGEST));
        }
        if constexpr (requires { joint.length; }) not_negative("kind.length", joint.length.value_or(0));
        if constexpr (requires { joint.frequency; }) {
            positive("kind.frequency", joint.frequency);
            not_negative("kind.damping_ratio", joint.damping_ratio);
        }
    };
    std::visit(check, kind);
}

void Checker::fail(std::string_view field, std::string_view problem) const {
    if (!entity_) throw Error(fmt::format("{}: {} {}", subject_, field, problem));
    throw Error(fmt::format("{} of {}: {} {}", subject_, to_string(entity_), field, problem));
}

void Checker::refuse(std::string_view field, float value, float lowest, float highest) const {
    if (std::isnan(value)) fail(field, "is NaN");
    const bool is_low = value < lowest;
    fail(field, fmt::format("is {:g}, but must be at {} {:g}", value, is_low ? "least" : "most",
                            is_low ? lowest : highest));
}

} // namespace keel::physics
