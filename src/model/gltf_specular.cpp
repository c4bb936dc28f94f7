// Specular-glossiness materials, which older exporters write, as metallic-roughness ones.
#include "gltf.hpp"
#include "model/linear_color.hpp"

#include <array>
#include <cmath>

namespace keel::model::gltf {
namespace {

float brightest_part(Vec3 color) {
    return std::max({color.r, color.g, color.b});
}

std::uint8_t unit_to_byte(float part) {
    return part > 0 ? static_cast<std::uint8_t>(std::lround(std::min(part, 1.0F) * 255)) : 0;
}

/// The texel that lies under (x, y) when the image is stretched to `size`.
Pixel stretched_at(const Image& image, IVec2 size, int x, int y) {
    return image.at(x * image.width / size.x, y * image.height / size.y);
}

} // namespace

MetallicColor to_metallic(Vec3 diffuse, Vec3 specular) {
    // A colour c that is m metallic scatters c (1 - m) (1 - F), and mirrors c m + F (1 - m). Taking c out of
    // the two leaves a quadratic in m, and adding them gives c.
    constexpr float F = 0.04F;
    const float mirrored = brightest_part(specular);
    const Vec3 scattered = diffuse * (1 - mirrored) / (1 - F);
    const float b = brightest_part(scattered) + mirrored - 2 * F;
    const float metallic =
        mirrored <= F ? 0 : std::min((std::sqrt(b * b + 4 * F * (mirrored - F)) - b) / (2 * F), 1.0F);
    return {clamp(scattered + glm::max(specular - F * (1 - metallic), 0.0F), 0.0F, 1.0F), metallic};
}

MetallicMaps to_metallic(const SpecularMaps& maps) {
    std::array<float, 256> linear{};
    for (std::size_t step = 0; step < linear.size(); ++step)
        linear[step] = to_linear(static_cast<float>(step) / 255);
    const auto light_of = [&](Pixel pixel) {
        return Vec3(linear[pixel.r], linear[pixel.g], linear[pixel.b]);
    };

    const IVec2 size{std::max(maps.diffuse_map.width, maps.specular_glossiness_map.width),
                     std::max(maps.diffuse_map.height, maps.specular_glossiness_map.height)};
    MetallicMaps baked{{size.x, size.y}, {size.x, size.y}};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Pixel diffuse = stretched_at(maps.diffuse_map, size, x, y);
            const Pixel specular = stretched_at(maps.specular_glossiness_map, size, x, y);
            const MetallicColor surface =
                to_metallic(light_of(diffuse) * maps.diffuse, light_of(specular) * maps.specular);
            const Color color = to_srgb(Vec4(surface.color, 1));
            const float roughness = 1 - maps.glossiness * static_cast<float>(specular.a) / 255;
            baked.color.pixels.push_back(
                {unit_to_byte(color.r), unit_to_byte(color.g), unit_to_byte(color.b), diffuse.a});
            baked.metallic_roughness.pixels.push_back(
                {0, unit_to_byte(roughness), unit_to_byte(surface.metallic), 255});
        }
    }
    return baked;
}

} // namespace keel::model::gltf
