// Every picture is painted here, so the game needs no files.
#include "art.hpp"

#include <keel/core/hash.hpp>

namespace asteroids {
namespace {

using keel::smoothstep;
using keel::Vec3;

/// Smooth, from 0 to 1, with about one bump a unit.
float noise(Vec2 p) {
    const keel::IVec2 cell = glm::floor(p);
    const auto corner = [cell](int x, int y) {
        const auto part = [](int value) { return static_cast<std::uint64_t>(value); };
        return keel::Random{keel::hash_combine(part(cell.x + x), part(cell.y + y))}.uniform();
    };
    const Vec2 t = smoothstep(0.0F, 1.0F, glm::fract(p));
    return keel::mix(keel::mix(corner(0, 0), corner(1, 0), t.x), keel::mix(corner(0, 1), corner(1, 1), t.x),
                     t.y);
}

/// Noise with ever finer detail.
float clouds(Vec2 p) {
    float sum = 0;
    for (const float weight : {0.5F, 0.26F, 0.13F, 0.07F, 0.04F}) {
        sum += weight * noise(p);
        p = Vec2{p.x * 1.7F - p.y * 1.1F, p.x * 1.1F + p.y * 1.7F} + 17.0F;
    }
    return sum;
}

Color shade_nebula(Vec2 p) {
    const Vec2 at = p * Vec2{3.2F, 1.8F};
    const float swirl = clouds(at + 40.0F);
    const float band = smoothstep(1.1F, 0.0F, std::abs(p.y + 0.45F * p.x + swirl - 0.5F));
    const float density = std::pow(clouds(at * 1.3F + 1.5F * swirl), 2.0F) * (0.25F + 1.5F * band);
    const Color gas =
        keel::mix(Color::hex(0x0f4f78), Color::hex(0x5e1d78), smoothstep(-0.8F, 0.6F, p.x + swirl - 0.5F));
    return keel::mix(Color::hex(0x03030b), gas, density);
}

/// A banded giant, lit from behind so that it never outshines the game.
Color shade_planet(Vec2 p) {
    constexpr float RADIUS = 0.88F;
    constexpr Color AIR = Color::hex(0x5a8cff);
    const Vec2 disc = p / RADIUS;
    const float out = keel::length(disc);
    const Vec3 normal{disc, std::sqrt(std::max(1 - out * out, 0.0F))};
    const float lit = smoothstep(-0.25F, 1.0F, keel::dot(normal, Vec3{-0.62F, -0.72F, -0.3F}));
    const Vec2 tilted = keel::rotated(disc, 0.35F) / (1 + 0.5F * normal.z);
    const Color bands = keel::mix(Color::hex(0x1c2a6b), Color::hex(0x7a5fb0), clouds(tilted * Vec2{2, 22}));
    const Color ground =
        keel::mix(Color::hex(0x04040d), keel::mix(bands, AIR, std::pow(1 - normal.z, 4.0F)), lit);
    const Color halo = AIR.with_alpha(0.55F * lit * std::pow(smoothstep(1 / RADIUS, 0.98F, out), 4.0F));
    return keel::mix(ground, halo, smoothstep(0.994F, 1.002F, out));
}

Color shade_glow(Vec2 p) {
    return Color{}.with_alpha(std::pow(std::max(1 - keel::length(p), 0.0F), 2.2F));
}

Color shade_ring(Vec2 p) {
    const float out = keel::length(p);
    return Color{}.with_alpha(std::pow(out, 12.0F) * smoothstep(1.0F, 0.975F, out));
}

/// A thin triangle with bright edges.
Color shade_shard(Vec2 p) {
    const float depth =
        std::min({p.y + 0.4F, 0.4F - 0.55F * p.x - 0.83F * p.y + 0.3F, 0.45F + 0.9F * p.x - 0.5F * p.y});
    return Color{}.with_alpha(smoothstep(0.0F, 0.07F, depth) * (1 - 0.6F * smoothstep(0.1F, 0.2F, depth)));
}

} // namespace

Art make_art(keel::Assets& assets) {
    return {.glow = assets.add("glow", keel::Texture::generate({GLOW_TEXELS, GLOW_TEXELS}, shade_glow)),
            .ring = assets.add("ring", keel::Texture::generate({256, 256}, shade_ring)),
            .shard = assets.add("shard", keel::Texture::generate({32, 32}, shade_shard)),
            .nebula = assets.add("nebula", keel::Texture::generate({480, 270}, shade_nebula)),
            .planet = assets.add("planet", keel::Texture::generate({512, 512}, shade_planet))};
}

} // namespace asteroids
