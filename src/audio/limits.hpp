// A number that drifts out of range, as a fade does, is clamped. One that is no number is an error.
#pragma once

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace keel::audio {

inline float clamp_field(std::string_view field, float value, float lowest, float highest) {
    if (std::isnan(value)) throw Error(fmt::format("{} is not a number", field));
    return std::clamp(value, lowest, highest);
}

inline float clamp_volume(float volume) {
    return clamp_field("a sound's volume", volume, 0, 10);
}

inline float clamp_pitch(float pitch) {
    return clamp_field("a sound's pitch", pitch, 0.01F, 16);
}

inline void check_seconds(std::string_view field, double seconds) {
    if (!std::isfinite(seconds) || seconds < 0)
        throw Error(fmt::format("{} must be a number of seconds, zero or more, not {}", field, seconds));
}

} // namespace keel::audio
