// Each family is one curve that starts slowly. Out is that curve turned round, and InOut is half of each.
#include <keel/animation/easing.hpp>
#include <keel/core/math.hpp>

namespace keel {
namespace {

/// A ball dropped from 1 that reaches 0 at t = 1, each bounce half as long and a quarter as high as the last.
float bounce_height(float t) {
    // In units of the first fall, the flights end at 1, 2, 2.5 and 2.75.
    const float time = t * 2.75F;
    float apex = 0;
    float half_flight = 1;
    while (time > apex + half_flight && half_flight > 0.125F) {
        apex += half_flight * 1.5F;
        half_flight /= 2;
    }
    return half_flight * half_flight - (time - apex) * (time - apex);
}

float ease_in(Ease family, float t) {
    // Makes the curve dip by a tenth.
    constexpr float OVERSHOOT = 1.70158F;
    switch (family) {
    case Ease::InQuad: return t * t;
    case Ease::InCubic: return t * t * t;
    case Ease::InSine: return 1 - std::cos(t * PI / 2);
    case Ease::InBack: return t * t * (t + OVERSHOOT * (t - 1));
    case Ease::InElastic: return std::exp2(10 * (t - 1)) * std::cos((t - 1) * 2 * PI / 0.3F);
    default: return bounce_height(1 - t);
    }
}

} // namespace

float ease(Ease curve, float t) {
    if (!(t > 0)) return 0;
    if (t >= 1) return 1;
    if (curve == Ease::Linear) return t;
    const int variant = (static_cast<int>(curve) - 1) % 3;
    const auto family = static_cast<Ease>(static_cast<int>(curve) - variant);
    if (variant == 0) return ease_in(family, t);
    if (variant == 1) return 1 - ease_in(family, 1 - t);
    return t < 0.5F ? ease_in(family, 2 * t) / 2 : 1 - ease_in(family, 2 - 2 * t) / 2;
}

} // namespace keel
