#pragma once

#include <keel/ecs/type_info.hpp>
#include <keel/model/material.hpp>
#include <keel/transform/transform.hpp>

namespace keel {

/// A picture at the entity's Transform3D that always faces the camera. It is unlit, and casts no shadow.
struct Billboard {
    /// None is plain white.
    Handle<Texture> texture{};
    /// Multiplies the texture.
    Color color{};
    /// In metres, before the transform's scale. A negative size or scale mirrors it.
    Vec2 size{1, 1};
    /// The part of the texture to show, in its pixels from the top-left. With no size, all of it.
    Rect region{};
    /// The point that sits at the entity's position: (0, 0) is the bottom-left corner.
    Vec2 anchor{0.5F, 0.5F};
    AlphaMode alpha_mode = AlphaMode::Blend;
    /// Turns only around the y axis: for trees and characters.
    bool upright = false;
    /// Multiplies its light, which blooms if that is bright enough.
    float brightness = 1;
    bool visible = true;
};
KEEL_REFLECT(keel::Billboard, texture, color, size, region, anchor, alpha_mode, upright, brightness, visible)
KEEL_NEEDS(Billboard, keel::setup_renderer_3d, Transform3D)

/// One of many small squares that face the camera, such as particles.
struct Speck {
    Vec3 position{};
    float size = 1;
    Color color{};
    /// Radians, counter-clockwise on the screen.
    float rotation = 0;
};

/// What a group of specks shares.
struct SpeckLook {
    Handle<Texture> texture{};
    AlphaMode alpha_mode = AlphaMode::Blend;
    float brightness = 1;
};

} // namespace keel
