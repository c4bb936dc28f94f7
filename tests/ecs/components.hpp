// The types that the ECS tests share.
#pragma once

#include "support/errors.hpp"

#include <keel/ecs.hpp>

#include <memory>

namespace fixtures {

using keel::Entity;
using keel::Phase;
using keel::Query;
using keel::World;
using support::error_of;
using support::mentions;
using testing::ElementsAre;
using testing::IsEmpty;

struct Position {
    float x = 0;
    float y = 0;
};
KEEL_REFLECT(Position, x, y)

struct Velocity {
    float x = 0;
    float y = 0;
};
KEEL_REFLECT(Velocity, x, y)

struct Health {
    int points = 100;
};
KEEL_REFLECT(Health, points)

struct Frozen {};
KEEL_REFLECT(Frozen)

struct Enemy {};

struct Glow {
    float strength = 0;
};
KEEL_REFLECT(Glow, strength)
KEEL_PRESENTATION(Glow)

struct Score {
    int points = 0;
};
KEEL_REFLECT(Score, points)

/// A token's use count tells how many of these are alive.
struct Counted {
    std::shared_ptr<int> token;
};

struct Ping {
    int number = 0;
};

} // namespace fixtures
