#include "sheet_file.hpp"

#include <keel/animation/sprite_animation.hpp>
#include <keel/assets/assets.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {

void SpriteSheet::keel_on_register(Assets& assets) {
    assets.add_loader<SpriteSheet, Texture>({".json"}, animation::read_sheet_file);
    const Texture magenta{{1, 1, {Pixel{255, 0, 255, 255}}}};
    assets.set_placeholder(SpriteSheet{assets.add("keel:missing sheet", magenta), {SpriteFrame{}}});
}

SpriteSheet SpriteSheet::from_grid(Handle<Texture> texture, const SheetGrid& grid,
                                   std::vector<SpriteClip> clips) {
    if (std::min({grid.frame_size.x, grid.frame_size.y, grid.columns, grid.rows}) < 1 || !(grid.seconds > 0))
        throw Error("a SheetGrid's frame_size, columns, rows and seconds must all be above zero");
    const Vec2 stride = Vec2(grid.frame_size) + Vec2(grid.spacing);
    const Vec2 extent = Vec2(grid.frame_size) * Vec2(IVec2{grid.columns, grid.rows});
    if (std::max(extent.x, extent.y) > MAX_IMAGE_SIDE)
        throw Error(fmt::format("a SheetGrid must fit in an image, of {} pixels a side", MAX_IMAGE_SIDE));
    for (const SpriteClip& clip : clips) {
        if (!clip.is_within(grid.columns * grid.rows))
            throw Error(fmt::format("the clip '{}' is not within the grid's {} frames", clip.name,
                                    grid.columns * grid.rows));
    }

    SpriteSheet sheet{.texture = texture, .clips = std::move(clips)};
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            const Vec2 corner = Vec2(grid.margin) + Vec2(IVec2{column, row}) * stride;
            sheet.frames.push_back({{corner, grid.frame_size}, grid.seconds});
        }
    }
    return sheet;
}

} // namespace keel
