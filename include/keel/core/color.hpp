#pragma once

#include <keel/core/reflect.hpp>

#include <cstdint>

namespace keel {

/// An sRGB colour with straight (not premultiplied) alpha, each part from 0 to 1. White by default.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    /// `Color::hex(0xff8800)` is orange.
    static constexpr Color hex(std::uint32_t rgb, float alpha = 1) {
        const auto part = [rgb](int shift) { return static_cast<float>((rgb >> shift) & 0xffU) / 255; };
        return {part(16), part(8), part(0), alpha};
    }

    constexpr Color with_alpha(float alpha) const { return {r, g, b, alpha}; }
    bool operator==(const Color&) const = default;
};

constexpr Color mix(Color from, Color to, float t) {
    const auto part = [t](float x, float y) { return x + (y - x) * t; };
    return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), part(from.a, to.a)};
}

template <>
struct Reflect<Color> : ReflectAsArray<Color, float, 4> {};

} // namespace keel
