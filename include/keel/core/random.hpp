#pragma once

#include <keel/core/math.hpp>
#include <keel/core/reflect.hpp>

#include <cstdint>

namespace keel {

/// A seeded generator (SplitMix64). Unlike the standard distributions, it gives the same numbers with every
/// compiler. It is reflected, so as a resource or a field it is part of the simulation's state.
struct Random {
    /// Any value is a good seed: `Random{42}`.
    std::uint64_t state = 0;

    std::uint64_t bits();
    /// In [0, 1).
    float uniform();
    /// From `low` to `high`.
    float uniform(float low, float high);
    /// From `low` to `high`, both included.
    int integer(int low, int high);
    /// True with this probability.
    bool chance(float probability);
    /// A unit vector.
    Vec2 direction();
};
KEEL_REFLECT(keel::Random, state)

namespace detail {
/// The world's own generator while this thread runs a `par_each`, where draws would come in no fixed order.
inline constinit thread_local const Random* shared_random = nullptr;
} // namespace detail

} // namespace keel
