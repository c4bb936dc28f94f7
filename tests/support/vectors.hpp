#pragma once

#include <keel/core/math.hpp>

#include <gmock/gmock.h>

#include <ostream>

namespace support {

inline auto is_near(keel::Vec3 expected, float tolerance = 1e-4F) {
    return testing::ResultOf(
        [](keel::Vec3 v) { return std::array{v.x, v.y, v.z}; },
        testing::Pointwise(testing::FloatNear(tolerance), std::array{expected.x, expected.y, expected.z}));
}

} // namespace support
