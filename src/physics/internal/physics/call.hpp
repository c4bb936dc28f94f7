#pragma once

#include <keel/physics/physics.hpp>

#include <optional>
#include <string_view>

namespace keel::physics {

enum class CallKind {
    SetVelocity,
    SetAngularVelocity,
    SetPosition,
    ApplyImpulse,
    ApplyAngularImpulse,
    ApplyForce,
    ApplyTorque,
};
KEEL_REFLECT_ENUM(keel::physics::CallKind, SetVelocity, SetAngularVelocity, SetPosition, ApplyImpulse,
                  ApplyAngularImpulse, ApplyForce, ApplyTorque)

/// A public call that changes a body, as data, so that it can wait for the body and be saved meanwhile.
template <class Space>
struct Call {
    CallKind kind{};
    typename Space::Vec vector{};
    std::optional<typename Space::Vec> point{};
    typename Space::Spin spin{};

    std::string_view name() const {
        switch (kind) {
        case CallKind::SetVelocity: return "set_velocity";
        case CallKind::SetAngularVelocity: return "set_angular_velocity";
        case CallKind::SetPosition: return "set_position";
        case CallKind::ApplyImpulse: return "apply_impulse";
        case CallKind::ApplyAngularImpulse: return "apply_angular_impulse";
        case CallKind::ApplyForce: return "apply_force";
        case CallKind::ApplyTorque: return "apply_torque";
        }
        return "an unknown call";
    }

    void make(BasicPhysics<Space>& physics, Entity entity) const {
        switch (kind) {
        case CallKind::SetVelocity: return physics.set_velocity(entity, vector);
        case CallKind::SetAngularVelocity: return physics.set_angular_velocity(entity, spin);
        case CallKind::SetPosition: return physics.set_position(entity, vector);
        case CallKind::ApplyImpulse:
            return point ? physics.apply_impulse(entity, vector, *point)
                         : physics.apply_impulse(entity, vector);
        case CallKind::ApplyAngularImpulse: return physics.apply_angular_impulse(entity, spin);
        case CallKind::ApplyForce:
            return point ? physics.apply_force(entity, vector, *point) : physics.apply_force(entity, vector);
        case CallKind::ApplyTorque: return physics.apply_torque(entity, spin);
        }
    }
};

} // namespace keel::physics
