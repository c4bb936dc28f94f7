#pragma once

#include <keel/assets/image.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <ostream>

namespace keel {

inline void PrintTo(Pixel pixel, std::ostream* stream) {
    *stream << "rgba(" << +pixel.r << ", " << +pixel.g << ", " << +pixel.b << ", " << +pixel.a << ")";
}

} // namespace keel

namespace support {

inline constexpr keel::Pixel BLACK{0, 0, 0, 255};
inline constexpr keel::Pixel WHITE{255, 255, 255, 255};
inline constexpr keel::Pixel RED{255, 0, 0, 255};
inline constexpr keel::Pixel GREEN{0, 255, 0, 255};
inline constexpr keel::Pixel BLUE{0, 0, 255, 255};

inline keel::Image filled(int width, int height, keel::Pixel pixel) {
    return {width, height,
            std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), pixel)};
}

inline std::ptrdiff_t count_of(const keel::Image& image, keel::Pixel pixel) {
    return std::ranges::count(image.pixels, pixel);
}

/// GPUs round blends differently, by one step at most.
MATCHER_P(is_about, expected, "is within 1 of " + testing::PrintToString(expected)) {
    return std::max({std::abs(arg.r - expected.r), std::abs(arg.g - expected.g), std::abs(arg.b - expected.b),
                     std::abs(arg.a - expected.a)}) <= 1;
}

} // namespace support
