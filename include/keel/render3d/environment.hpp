// The resources that set the mood of the whole 3D picture. Any system may write them, and scenes keep them.
#pragma once

#include <keel/assets/handle.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>
#include <keel/ecs/type_info.hpp>

#include <optional>
#include <vector>

namespace keel {

class Assets;

/// An asset: the light from every direction, from an equirectangular .hdr, .png or .jpg file. The middle of
/// the image is towards -z.
struct Panorama {
    int width = 1;
    int height = 1;
    /// Linear light, row by row from the top.
    std::vector<Vec3> pixels{Vec3{0}};

    static void keel_on_register(Assets& assets);
};

/// What is seen behind everything. It also lights the scene, and is what metals reflect.
struct Sky {
    Color zenith = Color::hex(0x7fa3d6);
    Color horizon = Color::hex(0xd0dbe4);
    Color ground = Color::hex(0x8a857e);
    /// If there is one, it takes the place of the three colours.
    Handle<Panorama> panorama{};
    /// Radians that the panorama is turned around the y axis.
    float rotation = 0;
    float intensity = 1;
    /// Otherwise ClearColor shows, and the sky only lights.
    bool visible = true;
    /// Whether a sky of three colours shows a disc for the first directional light.
    bool show_sun = true;
};
KEEL_REFLECT(keel::Sky, zenith, horizon, ground, panorama, rotation, intensity, visible, show_sun)
KEEL_PRESENTATION(Sky)

/// Of the light from a distance d beyond `start`, exp(-density * d) arrives.
struct Fog {
    float density = 0;
    float start = 0;
    /// With none, things fade into the sky behind them.
    std::optional<Color> color{};
};
KEEL_REFLECT(keel::Fog, density, start, color)
KEEL_PRESENTATION(Fog)

/// How light of any brightness becomes a colour of the screen.
enum class ToneMapping {
    /// Khronos PBR Neutral: colours stay true, and only highlights are compressed.
    Neutral,
    /// More contrast, and bright colours wash out to white.
    Filmic,
    /// What is brighter than 1 is clipped.
    Off,
};
KEEL_REFLECT_ENUM(keel::ToneMapping, Neutral, Filmic, Off)

/// It leaves sprites, text and widgets alone.
struct PostProcessing {
    /// Multiplies all light.
    float exposure = 1;
    ToneMapping tone_mapping = ToneMapping::Neutral;
    /// The share of the light above the threshold that is spread into a glow.
    float bloom = 0.5F;
    float bloom_threshold = 1.5F;
    /// Four samples a pixel, or as many as the GPU has.
    bool anti_aliasing = true;
};
KEEL_REFLECT(keel::PostProcessing, exposure, tone_mapping, bloom, bloom_threshold, anti_aliasing)
KEEL_PRESENTATION(PostProcessing)

} // namespace keel
