#pragma once

#include "game.hpp"

namespace asteroids {

/// A resource. All but the sky are white, to be tinted.
struct Art {
    keel::Handle<keel::Texture> glow{};
    keel::Handle<keel::Texture> ring{};
    keel::Handle<keel::Texture> shard{};
    keel::Handle<keel::Texture> nebula{};
    keel::Handle<keel::Texture> planet{};
};

inline constexpr int GLOW_TEXELS = 64;

Art make_art(keel::Assets& assets);

} // namespace asteroids
