#pragma once

#include <keel/core/reflect.hpp>

namespace keel {

/// In starts slowly, and Out ends slowly. Back overshoots, Elastic springs and Bounce bounces.
// clang-format off
enum class Ease {
    Linear,
    InQuad, OutQuad, InOutQuad,
    InCubic, OutCubic, InOutCubic,
    InSine, OutSine, InOutSine,
    InBack, OutBack, InOutBack,
    InElastic, OutElastic, InOutElastic,
    InBounce, OutBounce, InOutBounce,
};
// clang-format on
KEEL_REFLECT_ENUM(keel::Ease, Linear, InQuad, OutQuad, InOutQuad, InCubic, OutCubic, InOutCubic, InSine,
                  OutSine, InOutSine, InBack, OutBack, InOutBack, InElastic, OutElastic, InOutElastic,
                  InBounce, OutBounce, InOutBounce)

/// Exactly 0 up to `t` = 0, and exactly 1 from `t` = 1.
float ease(Ease curve, float t);

} // namespace keel
