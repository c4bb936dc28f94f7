#include "texture_cache.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace keel::render2d {
namespace {

gfx::Texture magenta_texture(Window& window) {
    return {window, Image{1, 1, {{255, 0, 255, 255}}}, {}};
}

Texture white_asset() {
    return {Image{1, 1, {{255, 255, 255, 255}}}};
}

} // namespace

TextureRegion::TextureRegion(const gfx::Texture& whole)
    : texture(&whole), name(whole.name()), texel(1.0F / Vec2(whole.size())), limits{texel / 2.0F} {}

TextureRegion::TextureRegion(const AtlasPage& page, IVec2 corner, IVec2 size)
    : TextureRegion(page.texture()) {
    corners = {Vec2(corner) * texel, Vec2(corner + size) * texel};
    const glm::vec<4, std::uint16_t> narrow(corner, size);
    limits.in_page = {narrow.x, narrow.y, narrow.z, narrow.w};
}

TextureCache::TextureCache(Window& window, const Assets& assets)
    : window_(window), assets_(assets), magenta_(magenta_texture(window)) {}

void TextureCache::drop_stale() {
    std::erase_if(copies_, [this](const auto& entry) {
        const bool is_stale = entry.second.version != assets_.version(entry.first);
        if (is_stale) leave_page(entry.second);
        return is_stale;
    });
    // Holes matter only once they have cost a page. What such pages still hold is packed anew when next
    // shown.
    if (!std::exchange(has_new_page_, false)) return;
    pages_.remove_if([this](const AtlasPage& page) {
        if (!page.is_mostly_holes()) return false;
        std::erase_if(copies_, [&](const auto& entry) { return entry.second.page == &page; });
        return true;
    });
}

const TextureRegion* TextureCache::find(Handle<Texture> handle) const {
    const auto known = copies_.find(handle);
    return known == copies_.end() ? nullptr : &known->second.region;
}

const TextureRegion& TextureCache::get(Handle<Texture> handle) {
    if (const TextureRegion* known = find(handle)) return *known;
    if (!handle) return add_to_atlas(handle, white_asset()).region;
    const Texture* asset = assets_.get(handle);
    if (!asset) return (copies_[handle] = {TextureRegion(magenta_), assets_.version(handle)}).region;
    return (AtlasPage::suits(*asset) ? add_to_atlas(handle, *asset) : add_alone(handle, *asset)).region;
}

const TextureRegion* TextureCache::find_whole(Handle<Texture> handle) const {
    const auto known = copies_.find(handle);
    if (known == copies_.end()) return nullptr;
    const Copy& copy = known->second;
    if (!copy.page) return &copy.region;
    return copy.own ? &copy.whole : nullptr;
}

const TextureRegion& TextureCache::get_whole(Handle<Texture> handle) {
    get(handle);
    if (const TextureRegion* known = find_whole(handle)) return *known;
    Copy& copy = copies_.at(handle);
    const Texture* asset = assets_.get(handle);
    copy.own = asset ? upload(handle, *asset) : upload(handle, white_asset());
    return copy.whole = TextureRegion(*copy.own);
}

const gfx::Framebuffer* TextureCache::framebuffer_of(Handle<Texture> handle) {
    const Texture* asset = assets_.get(handle);
    if (!asset) return nullptr;
    const auto known = copies_.find(handle);
    const bool is_alone = known != copies_.end() && known->second.own && !known->second.page;
    Copy& copy = is_alone ? known->second : add_alone(handle, *asset);
    return copy.framebuffer ? &*copy.framebuffer : &copy.framebuffer.emplace(window_, *copy.own);
}

void TextureCache::drop(Handle<Texture> handle) {
    if (const auto known = copies_.extract(handle)) leave_page(known.mapped());
}

std::size_t TextureCache::size() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(copies_, [](const auto& entry) { return entry.second.is_of_asset; }));
}

TextureCache::Copy& TextureCache::add_to_atlas(Handle<Texture> handle, const Texture& asset) {
    for (auto page = pages_.begin();; ++page) {
        if (page == pages_.end()) {
            page = pages_.emplace(page, window_, asset.options.filter);
            has_new_page_ = true;
        }
        if (const std::optional<IVec2> corner = page->add(asset)) {
            const TextureRegion region(*page, *corner, {asset.image.width, asset.image.height});
            return copies_[handle] = {region, assets_.version(handle), static_cast<bool>(handle), &*page};
        }
    }
}

TextureCache::Copy& TextureCache::add_alone(Handle<Texture> handle, const Texture& asset) {
    drop(handle);
    Copy& copy = copies_[handle] = {
        .version = assets_.version(handle), .is_of_asset = true, .own = upload(handle, asset)};
    copy.region = TextureRegion(*copy.own);
    return copy;
}

gfx::Texture TextureCache::upload(Handle<Texture> handle, const Texture& asset) const {
    try {
        return {window_, asset.image, asset.options};
    } catch (const Error& error) {
        log_error(fmt::format("cannot show the texture '{}': {}", assets_.name_of(handle), error.what()));
        return magenta_texture(window_);
    }
}

void TextureCache::leave_page(const Copy& copy) {
    const auto [x, y, width, height] = copy.region.limits.in_page;
    if (copy.page) copy.page->remove({x, y}, {width, height});
}

} // namespace keel::render2d
