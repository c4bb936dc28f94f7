#include <keel/core/error.hpp>
#include <keel/core/hash.hpp>
#include <keel/core/random.hpp>

#include <fmt/core.h>

namespace keel {

std::uint64_t Random::bits() {
    if (this == detail::shared_random) [[unlikely]] {
        throw Error("the Random resource cannot be drawn from inside par_each, whose rows run in no fixed "
                    "order: give each entity a Random of its own, or use each");
    }
    state += 0x9e3779b97f4a7c15;
    return hash_combine(0, state);
}

float Random::uniform() {
    return static_cast<float>(bits() >> 40) * 0x1p-24F;
}

float Random::uniform(float low, float high) {
    return low + (high - low) * uniform();
}

int Random::integer(int low, int high) {
    if (low > high) throw Error(fmt::format("Random::integer: the range from {} to {} is empty", low, high));
    // 64 bits over a span of at most 32 leave a bias below one in 2^32.
    const auto span = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(bits() % span));
}

bool Random::chance(float probability) {
    return uniform() < probability;
}

Vec2 Random::direction() {
    // Rejection needs only a square root, which unlike a sine rounds alike on every CPU.
    while (true) {
        const Vec2 point{uniform(-1, 1), uniform(-1, 1)};
        const float size = length(point);
        if (size > 0.01F && size <= 1) return point / size;
    }
}

} // namespace keel
