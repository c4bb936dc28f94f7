#pragma once

#include <keel/assets/handle.hpp>
#include <keel/assets/texture.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>
#include <keel/ecs/type_info.hpp>
#include <keel/transform/transform.hpp>

namespace keel {

/// A textured rectangle at the entity's Transform2D. Sprites are drawn by ascending layer and, within a
/// layer, by ascending entity id; textures and other components never change that order.
struct Sprite {
    /// None is plain white.
    Handle<Texture> texture{};
    /// Multiplies the texture.
    Color color{};
    /// In world units, before the transform's scale.
    Vec2 size{64, 64};
    int layer = 0;
    /// The part of the texture to show, in its pixels from the top-left. With no size, all of it.
    Rect region{};
    /// The point that sits at the entity's position: (0, 0) is the bottom-left corner and (1, 1) the
    /// top-right.
    Vec2 anchor{0.5F, 0.5F};
    /// Flips mirror the picture inside the rectangle, which stays where it is.
    bool flip_x = false;
    bool flip_y = false;
    bool visible = true;
};
KEEL_REFLECT(keel::Sprite, texture, color, size, layer, region, anchor, flip_x, flip_y, visible)
KEEL_NEEDS(Sprite, keel::setup_renderer_2d, Transform2D)

} // namespace keel
