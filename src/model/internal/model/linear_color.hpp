// A Color is sRGB, but light adds up only in linear values, which is also how glTF writes its colours.
#pragma once

#include <keel/core/color.hpp>
#include <keel/core/math.hpp>

namespace keel::model {

inline float to_linear(float srgb) {
    return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

inline float to_srgb(float linear) {
    if (linear == 1) return 1;
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

inline Vec4 to_linear(Color color) {
    return {to_linear(color.r), to_linear(color.g), to_linear(color.b), color.a};
}

inline Color to_srgb(Vec4 linear) {
    return {to_srgb(linear.r), to_srgb(linear.g), to_srgb(linear.b), linear.a};
}

} // namespace keel::model
