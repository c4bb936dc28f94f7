// Other libraries drawing the sprite scene. They are apart from Keel's headers, whose names raylib's clash
// with.
#pragma once

#include "harness.hpp"

namespace bench {

/// Opaque squares on whole pixels, which each frame draws and then moves one pixel to the right.
struct SpriteScene {
    static constexpr int WIDTH = 1280;
    static constexpr int HEIGHT = 720;
    static constexpr int SIDE = 4;

    struct Corner {
        float x = 0;
        float y = 0;
    };

    std::vector<Corner> corners{};
};

// The checksum is the number of pixels that the sprites cover. Both use the display that Keel has opened.
Contender sprites_in_sdl(const SpriteScene& scene);
/// Nothing if raylib is not installed.
std::optional<Contender> sprites_in_raylib(const SpriteScene& scene);

} // namespace bench
