#pragma once

#include <keel/keel.hpp>

inline constexpr keel::IVec2 SCREEN{960, 540};

// Components and resources are plain structs. KEEL_REFLECT lets scenes and the inspector see their fields.

struct Balloon {
    float thrust = 900;
    float drag = 2.5F;
    keel::Vec2 velocity{};
    /// Whose actions steer it.
    int player = 0;
};
KEEL_REFLECT(Balloon, thrust, drag, velocity, player)

struct Star {
    /// Radians a second.
    float spin = 1;
};
KEEL_REFLECT(Star, spin)

struct Score {
    int stars = 0;
};
KEEL_REFLECT(Score, stars)

void setup_game(keel::App& app);
