#pragma once

#include <keel/core/reflect.hpp>

namespace keel {

enum class BodyType {
    /// Moved by gravity, forces and collisions.
    Dynamic,
    /// Stays where the game puts it.
    Static,
    /// Moved only by its velocity or its transform. It pushes and carries dynamic bodies.
    Kinematic,
};
KEEL_REFLECT_ENUM(keel::BodyType, Dynamic, Static, Kinematic)

/// A surface, for a collider's `made_of`. Where two colliders meet, their values multiply.
struct PhysicsMaterial {
    float friction = 0.5F;
    float elasticity = 0.3F;

    static const PhysicsMaterial DEFAULT, BOUNCY, ICE, RUBBER, WOOD, METAL;
};

inline constexpr PhysicsMaterial PhysicsMaterial::DEFAULT{};
inline constexpr PhysicsMaterial PhysicsMaterial::BOUNCY{0.3F, 0.9F};
inline constexpr PhysicsMaterial PhysicsMaterial::ICE{0.05F, 0.1F};
inline constexpr PhysicsMaterial PhysicsMaterial::RUBBER{0.9F, 0.8F};
inline constexpr PhysicsMaterial PhysicsMaterial::WOOD{0.6F, 0.2F};
inline constexpr PhysicsMaterial PhysicsMaterial::METAL{0.3F, 0.1F};

} // namespace keel
