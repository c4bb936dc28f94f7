// All of the game's pictures are painted here, so it needs no files.
#include "art.hpp"

namespace swarm {
namespace {

using keel::Color;
using keel::Vec2;

keel::Image blank(int width, int height, keel::Pixel fill) {
    return {width, height,
            std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), fill)};
}

/// `shade` gives the colour at a point of the square from -1 to 1.
template <class Shade>
keel::Texture paint(int side, Shade shade, keel::Wrap wrap = keel::Wrap::Clamp) {
    const auto byte = [](float part) {
        return static_cast<std::uint8_t>(std::lround(keel::clamp(part, 0.0F, 1.0F) * 255));
    };
    keel::Image image = blank(side, side, {});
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

/// A glyph is three dots wide: one octal digit a row, from the top.
int glyph_of(char c) {
    constexpr std::array LETTERS{025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
                                 011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655,
                                 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
    constexpr std::array DIGITS{075557, 026227, 071747, 071317, 055711,
                                074717, 074757, 071111, 075757, 075717};
    if (c >= 'A' && c <= 'Z') return LETTERS.at(static_cast<std::size_t>(c - 'A'));
    if (c >= '0' && c <= '9') return DIGITS.at(static_cast<std::size_t>(c - '0'));
    return c == '-' ? 000700 : 0;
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

keel::Image lettering(std::string_view text) {
    keel::Image image = blank(static_cast<int>(text.size()) * 4 + 1, 7, {4, 4, 10, 210});
    for (int left = 1; const char c : text) {
        for (int dot = 0; dot < 15; ++dot) {
            if ((glyph_of(c) >> (14 - dot) & 1) != 0)
                image.at(left + dot % 3, 1 + dot / 3) = {240, 246, 255, 255};
        }
        left += 4;
    }
    return image;
}

} // namespace swarm
