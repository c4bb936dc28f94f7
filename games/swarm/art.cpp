// All of the game's pictures are painted here, so it needs no files.
#include "art.hpp"

namespace swarm {
namespace {

using keel::Color;
using keel::Vec2;

/// `shade` gives the colour at a point of the square from -1 to 1.
template <class Shade>
keel::Texture paint(int side, Shade shade, keel::Wrap wrap = keel::Wrap::Clamp) {
    const auto byte = [](float part) {
        return static_cast<std::uint8_t>(std::lround(keel::clamp(part, 0.0F, 1.0F) * 255));
    };
    keel::Image image{
        side, side,
        std::vector<keel::Pixel>(static_cast<std::size_t>(side) * static_cast<std::size_t>(side))};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Color color = shade((Vec2{x, y} + 0.5F) / static_cast<float>(side) * 2.0F - 1.0F);
            image.at(x, y) = {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
        }
    }
    return {image, {.filter = keel::Filter::Linear, .wrap = wrap}};
}

/// Roughly how far `p` lies inside an arrowhead with a notched tail.
float depth_in_dart(Vec2 p) {
    const float across = std::abs(p.y);
    return std::min((0.95F - p.x) * 0.38F - across * 0.92F, (p.x + 0.4F) * 0.8F + across * 0.5F);
}

Color shade_ship(Vec2 p) {
    const float depth = depth_in_dart(p * 1.5F);
    const Color halo = Color::hex(0x2bb8ff, 0.7F * std::pow(std::max(1 - keel::length(p), 0.0F), 1.5F));
    const Color hull = keel::mix(Color{}, Color::hex(0x22c8f0), glm::smoothstep(0.08F, 0.16F, depth));
    return keel::mix(halo, hull, glm::smoothstep(-0.03F, 0.03F, depth));
}

Color shade_drone(Vec2 p) {
    return Color{}.with_alpha(glm::smoothstep(-0.08F, 0.08F, depth_in_dart(p)));
}

Color shade_glow(Vec2 p) {
    return Color{}.with_alpha(glm::smoothstep(1.0F, 0.1F, keel::length(p)));
}

Color shade_ring(Vec2 p) {
    const float radius = keel::length(p);
    return Color{}.with_alpha(std::pow(radius, 14.0F) * glm::smoothstep(1.0F, 0.985F, radius) +
                              (radius < 0.99F ? 0.05F : 0));
}

Color shade_floor(Vec2 p) {
    return keel::mix(Color::hex(0x0a0b1a), Color::hex(0x1b1f45),
                     glm::smoothstep(0.95F, 1.0F, std::max(std::abs(p.x), std::abs(p.y))));
}

} // namespace

Art make_art(keel::Assets& assets) {
    return {
        .ship = assets.add("ship", paint(64, shade_ship)),
        .drone = assets.add("drone", paint(16, shade_drone)),
        .glow = assets.add("glow", paint(32, shade_glow)),
        .ring = assets.add("ring", paint(512, shade_ring)),
        .floor = assets.add("floor", paint(100, shade_floor, keel::Wrap::Repeat)),
    };
}

} // namespace swarm
