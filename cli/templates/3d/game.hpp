#pragma once

#include <keel/keel.hpp>

// Components and resources are plain structs. KEEL_REFLECT lets scenes and the inspector see their fields.

struct Marble {
    /// Newtons.
    float push = 14;
};
KEEL_REFLECT(Marble, push)

struct Gem {
    /// Radians a second.
    float spin = 2;
};
KEEL_REFLECT(Gem, spin)

struct Score {
    int gems = 0;
};
KEEL_REFLECT(Score, gems)

void setup_game(keel::App& app);
