#include "atlas_page.hpp"

#include <algorithm>
#include <iterator>

namespace keel::render2d {

bool AtlasPage::suits(const Texture& asset) {
    const auto& [width, height, pixels] = asset.image;
    const bool is_small = std::min(width, height) > 0 && std::max(width, height) <= SIDE / 2;
    return is_small && std::ssize(pixels) == std::ptrdiff_t{width} * height &&
           asset.options.wrap == Wrap::Clamp && asset.options.wrap_y.value_or(Wrap::Clamp) == Wrap::Clamp;
}

std::optional<IVec2> AtlasPage::add(const Texture& asset) {
    if (asset.options.filter != filter_) return std::nullopt;
    const IVec2 size{asset.image.width, asset.image.height};
    const std::optional<IVec2> corner = allocate(size);
    if (!corner) return std::nullopt;
    texture_.write(asset.image, *corner);
    texels_in_use_ += size.x * size.y;
    return corner;
}

std::optional<IVec2> AtlasPage::allocate(IVec2 size) {
    if (const auto hole = std::ranges::find(holes_, size, &Hole::size); hole != holes_.end()) {
        const IVec2 corner = hole->corner;
        holes_.erase(hole);
        return corner;
    }
    Shelf* lowest = nullptr;
    for (Shelf& shelf : shelves_) {
        const bool fits = size.y <= shelf.height && shelf.next.x + size.x <= SIDE;
        if (fits && (!lowest || shelf.height < lowest->height)) lowest = &shelf;
    }
    const int top = shelves_.empty() ? 0 : shelves_.back().next.y + shelves_.back().height;
    const bool is_snug = lowest && lowest->height < 2 * size.y;
    if (!is_snug && top + size.y <= SIDE) lowest = &shelves_.emplace_back(Shelf{{0, top}, size.y});
    if (!lowest) return std::nullopt;
    const IVec2 corner = lowest->next;
    lowest->next.x += size.x;
    return corner;
}

void AtlasPage::remove(IVec2 corner, IVec2 size) {
    holes_.push_back({corner, size});
    texels_in_use_ -= size.x * size.y;
}

bool AtlasPage::is_mostly_holes() const {
    int texels = 0;
    for (const Hole& hole : holes_) texels += hole.size.x * hole.size.y;
    return texels > texels_in_use_;
}

} // namespace keel::render2d
