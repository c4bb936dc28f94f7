// Sprites as a game has them, in no library's types. Each drifts and spins, has its own size and tint, and
// shows a cell of one of eight sheets in one of four layers. No two neighbours need have anything in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench {

struct SpriteScene {
    static constexpr int WIDTH = 1280;
    static constexpr int HEIGHT = 720;
    /// The side of a sheet's cells.
    static constexpr int CELL = 16;

    /// Y is up, and angles are counter-clockwise. For a child, they are relative to its parent.
    struct Pose {
        float x = 0;
        float y = 0;
        float angle = 0;
    };

    struct Sheet {
        int width = 0;
        int height = 0;
        /// RGBA, red in the low byte.
        std::vector<std::uint32_t> pixels{};
    };

    struct Sprite {
        Pose pose{};
        /// What each tick adds.
        Pose step{};
        /// An earlier sprite that has no parent itself, or -1.
        int parent = -1;
        int layer = 0;
        std::size_t sheet = 0;
        float cell_x = 0;
        float cell_y = 0;
        float width = 0;
        float height = 0;
        std::uint8_t red = 0;
        std::uint8_t green = 0;
        /// It depends only on the layer, so a picture's blue does not depend on the order within a layer.
        std::uint8_t blue = 0;
    };

    explicit SpriteScene(std::size_t count);

    std::vector<Sheet> sheets;
    std::vector<Sprite> sprites;
};

} // namespace bench
