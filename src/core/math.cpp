#include "core/sine.hpp"

#include <keel/core/math.hpp>

namespace keel {

Vec2 direction(float angle) noexcept {
    const auto [sine, cosine] = sine_and_cosine(angle);
    return {cosine, sine};
}

} // namespace keel
