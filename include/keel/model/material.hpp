#pragma once

#include <keel/assets/handle.hpp>
#include <keel/assets/texture.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>

namespace keel {

enum class AlphaMode {
    /// The alpha of the material, its map and the vertices is ignored.
    Opaque,
    /// Drawn only where alpha reaches the cutoff: leaves and fences.
    Mask,
    /// Laid over what is behind: glass and smoke.
    Blend,
    /// Added to what is behind: fire and beams.
    Add,
};
KEEL_REFLECT_ENUM(keel::AlphaMode, Opaque, Mask, Blend, Add)

/// A texture and how it lies on a mesh: its coordinates are scaled, then rotated, then offset.
struct TextureMap {
    Handle<Texture> texture{};
    Vec2 scale{1, 1};
    Vec2 offset{};
    float rotation = 0;
    bool uses_second_uvs = false;
};
KEEL_REFLECT(keel::TextureMap, texture, scale, offset, rotation, uses_second_uvs)

/// An asset: glTF's metallic-roughness material. Each map multiplies the values that it is named after.
struct Material {
    Color color{0.8F, 0.8F, 0.8F};
    /// From a mirror (0) to matte (1).
    float roughness = 0.5F;
    float metallic = 0;
    Color emissive{0, 0, 0};
    /// Light brighter than 1 blooms.
    float emissive_strength = 1;

    TextureMap color_map{};
    /// In tangent space, with green towards the top of the image.
    TextureMap normal_map{};
    /// Roughness in green, and metallic in blue.
    TextureMap metallic_roughness_map{};
    /// Red dims the light of the sky and the ambient light.
    TextureMap occlusion_map{};
    TextureMap emissive_map{};
    float normal_strength = 1;
    float occlusion_strength = 1;

    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    /// Shows its colour and what it emits, whatever the lights.
    bool unlit = false;

    static void keel_on_register(Assets& assets);
};
KEEL_REFLECT(keel::Material, color, roughness, metallic, emissive, emissive_strength, color_map, normal_map,
             metallic_roughness_map, occlusion_map, emissive_map, normal_strength, occlusion_strength,
             alpha_mode, alpha_cutoff, double_sided, unlit)

} // namespace keel
