#include "atlas.hpp"

#include <keel/core/hash.hpp>

#include <algorithm>

namespace keel::text {
namespace {

/// Small, because a page is uploaded whole when it gains a glyph.
constexpr int PAGE_SIDE = 512;
constexpr std::size_t BUDGET_BYTES = std::size_t{16} << 20;
constexpr Pixel CLEAR{255, 255, 255, 0};

/// Starts a new row if that makes room.
bool make_room(Atlas::Page& page, IVec2 size) {
    const IVec2 corner =
        page.next_free.x + size.x > page.image.width ? IVec2{0, page.row_bottom} : page.next_free;
    if (corner.x + size.x > page.image.width || corner.y + size.y > page.image.height) return false;
    page.next_free = corner;
    return true;
}

} // namespace

std::size_t Atlas::KeyHash::operator()(const Key& key) const noexcept {
    const auto bits = [](auto part, int shift) { return static_cast<std::uint64_t>(part) << shift; };
    const GlyphShape& shape = key.shape;
    return static_cast<std::size_t>(hash_combine(
        key.face, shape.index ^ bits(shape.size, 16) ^ bits(shape.shift, 36) ^ bits(shape.outline, 42)));
}

const Atlas::Slot& Atlas::get(Face& face, const GlyphShape& shape) {
    const Key key{face.fingerprint(), shape};
    auto found = slots_.find(key);
    if (found == slots_.end()) found = slots_.emplace(key, store(face.rasterize(shape))).first;
    return found->second;
}

Atlas::Slot Atlas::store(const GlyphBitmap& bitmap) {
    if (bitmap.coverage.empty() && bitmap.colors.empty()) return {};
    ++rasterized_;
    const IVec2 size = bitmap.size + 2;
    Page& page = page_with_room(size);
    const IVec2 corner = page.next_free;
    const bool has_color = !bitmap.colors.empty();
    std::size_t next = 0;
    for (int y = 0; y < bitmap.size.y; ++y) {
        Pixel* row = &page.image.at(corner.x + 1, corner.y + 1 + y);
        for (int x = 0; x < bitmap.size.x; ++x, ++next)
            row[x] = has_color ? bitmap.colors[next] : Pixel{255, 255, 255, bitmap.coverage[next]};
    }
    page.next_free.x += size.x;
    page.row_bottom = std::max(page.row_bottom, corner.y + size.y);
    page.has_changed = true;
    return {&page, {corner, size}, bitmap.offset - 1, has_color};
}

Atlas::Page& Atlas::page_with_room(IVec2 size) {
    if (!pages_.empty() && make_room(pages_.back(), size)) return pages_.back();
    const IVec2 side = glm::max(size, PAGE_SIDE);
    const auto area = static_cast<std::size_t>(side.x) * static_cast<std::size_t>(side.y);
    return pages_.emplace_back(Page{.image = {side.x, side.y, std::vector(area, CLEAR)}});
}

void Atlas::withdraw(Page& page) {
    if (!page.texture) return;
    assets_.unload(page.texture);
    withdrawn_names_.push_back(page.name);
}

void Atlas::publish() {
    for (Page& page : pages_) {
        if (!std::exchange(page.has_changed, false)) continue;
        withdraw(page);
        if (free_names_.empty()) free_names_.push_back(++name_count_);
        page.name = free_names_.back();
        free_names_.pop_back();
        page.texture = assets_.add("keel/glyphs " + std::to_string(page.name),
                                   Texture{page.image, {.filter = Filter::Linear}});
    }
}

void Atlas::end_frame() {
    while (stats().atlas_bytes > BUDGET_BYTES) {
        const auto oldest = std::ranges::min_element(pages_, {}, &Page::last_used);
        if (oldest->last_used == frame_) break;
        std::erase_if(slots_,
                      [&](const auto& entry) { return !entry.second.page || entry.second.page == &*oldest; });
        withdraw(*oldest);
        pages_.erase(oldest);
        ++generation_;
    }
    free_names_.insert(free_names_.end(), withdrawn_names_.begin(), withdrawn_names_.end());
    withdrawn_names_.clear();
    ++frame_;
}

TextStats Atlas::stats() const {
    TextStats stats{.rasterized = rasterized_};
    for (const Page& page : pages_) stats.atlas_bytes += page.image.pixels.size() * sizeof(Pixel);
    return stats;
}

} // namespace keel::text
