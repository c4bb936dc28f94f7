#include "texture_cache.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

namespace keel::render2d {
namespace {

constexpr Pixel MAGENTA{255, 0, 255, 255};

gfx::Texture plain_texture(Window& window, Pixel pixel) {
    return {window, Image{1, 1, {pixel}}, {}};
}

} // namespace

TextureCache::TextureCache(Window& window, const Assets& assets)
    : window_(window),
      assets_(assets),
      white_(plain_texture(window, {255, 255, 255, 255})),
      magenta_(plain_texture(window, MAGENTA)) {}

void TextureCache::drop_stale() {
    std::erase_if(copies_,
                  [this](const auto& entry) { return entry.second.version != assets_.version(entry.first); });
}

const gfx::Texture& TextureCache::find(Handle<Texture> handle) {
    if (const auto known = copies_.find(handle); known != copies_.end()) return known->second.texture;
    if (!assets_.get(handle)) return magenta_;
    return copies_.emplace(handle, Copy{upload(handle), assets_.version(handle)}).first->second.texture;
}

const gfx::Framebuffer* TextureCache::framebuffer_of(Handle<Texture> handle) {
    get(handle);
    const auto known = copies_.find(handle);
    if (known == copies_.end()) return nullptr;
    Copy& copy = known->second;
    return copy.framebuffer ? &*copy.framebuffer : &copy.framebuffer.emplace(window_, copy.texture);
}

gfx::Texture TextureCache::upload(Handle<Texture> handle) const {
    try {
        const Texture& texture = *assets_.get(handle);
        return {window_, texture.image, texture.options};
    } catch (const Error& error) {
        log_error(fmt::format("cannot show the texture '{}': {}", assets_.name_of(handle), error.what()));
        return plain_texture(window_, MAGENTA);
    }
}

} // namespace keel::render2d
