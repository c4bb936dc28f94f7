#pragma once

#include "pixel_snap.hpp"

#include <keel/render2d/painter.hpp>

namespace keel::render2d {

/// One view to draw.
struct Pass {
    Space space = Space::World;
    View2D view{};
    /// The target's pixels for each of the view's.
    Vec2 pixel_density{1, 1};
    /// Set when drawing into a texture.
    const TextureCamera2D* texture_camera = nullptr;
    /// Set for the world on a pixel-perfect screen.
    PixelSnap* snap = nullptr;
};

} // namespace keel::render2d
