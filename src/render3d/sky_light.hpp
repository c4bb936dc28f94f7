// The sky as textures: sharp to be seen, and blurred to be reflected. A gradient's textures hold only how
// much of each of its three colours a direction has, so a game can change the colours every frame at no cost.
#pragma once

#include "frame.hpp"

#include <keel/assets/assets.hpp>
#include <keel/render3d/environment.hpp>

namespace keel::render3d {

class SkyLight {
public:
    SkyLight(Window& window, const Assets& assets) : window_(window), assets_(assets) {}

    /// Writes the sky's part of `block`, and binds its textures. It may draw, to blur a new panorama.
    void prepare(const Sky& sky, FrameBlock& block);

private:
    struct Textures {
        Textures(Window& window, const Panorama& panorama);

        gfx::Texture sharp;
        gfx::RenderTarget blurred;
    };

    /// The gradient's, for no panorama or one that cannot be shown.
    void make_textures(Handle<Panorama> handle);

    Window& window_;
    const Assets& assets_;
    std::optional<Textures> textures_;
    /// The handle and version of what they hold. Both are zero for the gradient.
    std::pair<Handle<Panorama>, std::uint64_t> source_;
    bool is_gradient_ = true;
};

} // namespace keel::render3d
