#include "sprite_scene.hpp"

#include <keel/core/random.hpp>

#include <cstdlib>

namespace bench {
namespace {

/// Each cell holds an opaque arrowhead, in a shade of its own, on nothing.
SpriteScene::Sheet arrowhead_sheet(int width, int height) {
    constexpr int CELL = SpriteScene::CELL;
    SpriteScene::Sheet sheet{width, height};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const bool is_inside = std::abs(2 * (y % CELL) + 1 - CELL) <= CELL + 3 - x % CELL;
            const auto shade = static_cast<std::uint32_t>(255 - (x / CELL + y / CELL) % 8 * 12);
            sheet.pixels.push_back(is_inside ? 0xffff0000 | shade << 8 | shade : 0);
        }
    }
    return sheet;
}

} // namespace

SpriteScene::SpriteScene(std::size_t count) {
    for (const int width : {64, 128, 256, 512}) {
        for (const int height : {96, 256}) sheets.push_back(arrowhead_sheet(width, height));
    }

    keel::Random random;
    const auto any_cell = [&](int side) {
        return static_cast<float>(random.integer(0, side / CELL - 1) * CELL);
    };
    while (sprites.size() < count) {
        Sprite sprite;
        sprite.pose = {random.uniform(0, WIDTH), random.uniform(0, HEIGHT), random.uniform(0, 2 * keel::PI)};
        sprite.step = {random.uniform(-0.5F, 0.5F), random.uniform(-0.5F, 0.5F), random.uniform(-0.1F, 0.1F)};
        // One in nine has a child, such as a turret, which makes a tenth of all.
        if (!sprites.empty() && sprites.back().parent < 0 && random.chance(1.0F / 9)) {
            sprite.parent = static_cast<int>(sprites.size() - 1);
            sprite.pose = {random.uniform(-8, 8), random.uniform(-8, 8), sprite.pose.angle};
            sprite.step = {0, 0, sprite.step.angle};
        }
        sprite.layer = random.integer(0, 3);
        sprite.sheet = static_cast<std::size_t>(random.integer(0, 7));
        sprite.cell_x = any_cell(sheets[sprite.sheet].width);
        sprite.cell_y = any_cell(sheets[sprite.sheet].height);
        sprite.width = random.uniform(6, 16);
        sprite.height = random.uniform(6, 12);
        sprite.red = static_cast<std::uint8_t>(random.integer(0, 255));
        sprite.green = static_cast<std::uint8_t>(random.integer(0, 255));
        sprite.blue = static_cast<std::uint8_t>(60 * (sprite.layer + 1));
        sprites.push_back(sprite);
    }
}

} // namespace bench
