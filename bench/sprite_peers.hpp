// Other libraries drawing the sprite scene. They are apart from Keel's headers, whose names raylib's clash
// with.
#pragma once

#include "harness.hpp"
#include "sprite_scene.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace bench {

struct SpritePeer {
    /// Each moves the sprites by a tick, and draws them.
    Contender frames{};
    /// The blue of each pixel of the last frame, from the top left. Nothing else may have drawn since.
    std::function<std::vector<std::uint8_t>()> blues{};
};

// Both use the display that Keel has opened.
SpritePeer sprites_in_sdl(const SpriteScene& scene);
/// Nothing if raylib is not installed.
std::optional<SpritePeer> sprites_in_raylib(const SpriteScene& scene);

} // namespace bench
