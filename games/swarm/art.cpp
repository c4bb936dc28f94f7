// All of the game's pictures are painted here, at start-up.
#include "art.hpp"

#include <keel/core/color.hpp>
#include <keel/core/random.hpp>

namespace swarm {
namespace {

using keel::Color;
using keel::Vec2;

/// Roughly how far `p` lies inside an arrowhead with a notched tail.
float depth_in_dart(Vec2 p) {
    const float across = std::abs(p.y);
    return std::min((0.95F - p.x) * 0.38F - across * 0.92F, (p.x + 0.4F) * 0.8F + across * 0.5F);
}

/// Roughly how far `p` lies inside a convex shape whose corners go counter-clockwise.
float depth_in(Vec2 p, std::initializer_list<Vec2> corners) {
    float depth = 1;
    for (Vec2 from = *std::rbegin(corners); const Vec2 to : corners) {
        const Vec2 along = keel::normalize(to - from);
        depth = std::min(depth, keel::dot(p - std::exchange(from, to), {-along.y, along.x}));
    }
    return depth;
}

/// Lays a plate with a bright rim over `under`.
Color plated(Color under, float depth, Color color) {
    const Color plate = keel::mix(Color::hex(0xeaffff), color, keel::smoothstep(0.015F, 0.05F, depth));
    return keel::mix(under, plate, keel::smoothstep(-0.015F, 0.015F, depth));
}

Color shade_ship(Vec2 p) {
    const Vec2 half{p.x, std::abs(p.y)};
    Color color = Color::hex(0x2bb8ff, 0.8F * std::pow(std::max(1 - keel::length(p), 0.0F), 1.4F));
    color = plated(color, depth_in(half, {{-0.5F, 0.42F}, {0.24F, 0.44F}, {-0.42F, 0.58F}}),
                   Color::hex(0x7df3ff));
    color = plated(color, depth_in(half, {{-0.26F, 0}, {0.3F, 0}, {-0.48F, 0.56F}}), Color::hex(0x1565c8));
    color = plated(color, depth_in(p, {{-0.46F, 0}, {-0.24F, -0.2F}, {0.74F, 0}, {-0.24F, 0.2F}}),
                   Color::hex(p.y < 0 ? 0x9be9ff : 0x38b6e8));
    return keel::mix(color, Color::hex(0x07203c),
                     keel::smoothstep(1.1F, 0.8F, keel::length((p - Vec2{0.04F, 0}) / Vec2{0.19F, 0.07F})));
}

Color shade_drone(Vec2 p) {
    return Color{}.with_alpha(keel::smoothstep(-0.08F, 0.08F, depth_in_dart(p)));
}

Color shade_bolt(Vec2 p) {
    const float tail = keel::smoothstep(-1.0F, 0.6F, p.x);
    return Color{}.with_alpha(tail * std::pow(keel::smoothstep(1.0F, 0.0F, keel::length(p)), 2.0F) * 2);
}

Color shade_ring(Vec2 p) {
    const float radius = keel::length(p);
    return Color{}.with_alpha(std::pow(radius, 14.0F) * keel::smoothstep(1.0F, 0.985F, radius) +
                              (radius < 0.99F ? 0.05F : 0));
}

/// From 0 to 1, and changing smoothly over about one unit.
float noise_at(Vec2 p) {
    const Vec2 cell = glm::floor(p);
    const auto corner = [&](float right, float up) {
        const auto index = static_cast<std::int64_t>((cell.y + up) * 1000 + cell.x + right);
        return keel::Random{static_cast<std::uint64_t>(index)}.uniform();
    };
    const Vec2 t = keel::smoothstep(0.0F, 1.0F, p - cell);
    return keel::mix(keel::mix(corner(0, 0), corner(1, 0), t.x), keel::mix(corner(0, 1), corner(1, 1), t.x),
                     t.y);
}

float clouds_at(Vec2 p) {
    float sum = 0;
    for (const float scale : {2.0F, 4.0F, 8.0F, 16.0F, 32.0F})
        sum += noise_at(keel::rotated(p, scale) * scale * 1.6F) / scale;
    return sum;
}

Color shade_nebula(Vec2 p) {
    const Color gas = keel::mix(Color::hex(0x2a1358), Color::hex(0x0a3352),
                                keel::smoothstep(0.3F, 0.7F, noise_at(p * 1.7F + 40.0F)));
    return keel::mix(Color::hex(0x060612), gas, keel::smoothstep(0.3F, 0.85F, clouds_at(p * Vec2{1.4F, 1})));
}

} // namespace

Art make_art(keel::Assets& assets) {
    return {
        .ship = assets.add("ship", keel::Texture::generate({128, 128}, shade_ship)),
        .drone = assets.add("drone", keel::Texture::generate({16, 16}, shade_drone)),
        .bolt = assets.add("bolt", keel::Texture::generate({32, 32}, shade_bolt)),
        .ring = assets.add("ring", keel::Texture::generate({512, 512}, shade_ring)),
        .nebula = assets.add("nebula", keel::Texture::generate({320, 320}, shade_nebula)),
    };
}

} // namespace swarm
