#include "drawn_copies.hpp"

#include "frame.hpp"
#include "shaders.hpp"

#include <fmt/core.h>

namespace keel::render3d {

DrawnCopies::DrawnCopies(Window& window, const Assets& assets, const gfx::DrawnTextures& drawn)
    : window_(window), assets_(assets), drawn_(drawn), triangle_(screen_triangle(window)) {}

void DrawnCopies::begin_frame() {
    std::erase_if(copies_, [this](const auto& entry) {
        return !entry.second.is_current || entry.second.version != assets_.version(entry.first.first);
    });
    for (auto& [key, copy] : copies_) copy.is_current = false;
}

void DrawnCopies::update(Handle<Texture> handle, bool is_color) {
    const auto source = drawn_.by_asset.find(handle);
    if (source == drawn_.by_asset.end() || !assets_.get(handle) || find(handle, is_color)) return;
    auto known = copies_.find({handle, is_color});
    if (known == copies_.end()) {
        gfx::RenderTarget target(window_, source->second->size(), assets_.get(handle)->options,
                                 is_color ? gfx::Format::Light : gfx::Format::Bytes);
        known = copies_.emplace(std::pair(handle, is_color), Copy{std::move(target), assets_.version(handle)})
                    .first;
    }
    if (!program_)
        program_.emplace(window_, shaders::SCREEN_VERT,
                         fmt::format("{}{}", shaders::COLOR_GLSL, shaders::COPY_FRAG));

    Copy& copy = known->second;
    copy.target.framebuffer().bind();
    gfx::apply(window_, {});
    source->second->bind(0);
    program_->set("u_is_color", is_color ? 1 : 0);
    triangle_.draw();
    copy.target.texture().make_mipmaps(ANISOTROPY);
    copy.is_current = true;
}

const gfx::Texture* DrawnCopies::find(Handle<Texture> handle, bool is_color) const {
    const auto known = copies_.find({handle, is_color});
    return known != copies_.end() && known->second.is_current ? &known->second.target.texture() : nullptr;
}

} // namespace keel::render3d
