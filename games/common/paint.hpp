#pragma once

#include <keel/assets/texture.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>

#include <functional>

namespace common {

/// A smoothly filtered texture. `shade` gives the colour at a point, from (-1, -1) at the top left to (1, 1).
keel::Texture paint(keel::IVec2 size, const std::function<keel::Color(keel::Vec2)>& shade,
                    keel::Wrap wrap = keel::Wrap::Clamp);

} // namespace common
