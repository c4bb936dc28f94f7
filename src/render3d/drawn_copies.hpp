// A camera's target holds the colours of a screen. A material needs linear light and mipmaps, so it gets a
// copy, which is made again in each frame that uses it.
#pragma once

#include "gfx/drawing.hpp"
#include "gfx/drawn_textures.hpp"

#include <keel/assets/assets.hpp>

#include <map>
#include <optional>
#include <utility>

namespace keel::render3d {

class DrawnCopies {
public:
    DrawnCopies(Window& window, const Assets& assets, const gfx::DrawnTextures& drawn);

    /// Drops those that are stale, or that the last frame did not use.
    void begin_frame();
    /// Draws the copy, once a frame. It does nothing for a texture that no camera draws.
    void update(Handle<Texture> handle, bool is_color);
    /// Null unless it is of this frame.
    const gfx::Texture* find(Handle<Texture> handle, bool is_color) const;

    std::size_t size() const { return copies_.size(); }

private:
    struct Copy {
        gfx::RenderTarget target;
        std::uint64_t version = 0;
        bool is_current = false;
    };

    Window& window_;
    const Assets& assets_;
    const gfx::DrawnTextures& drawn_;
    gfx::Geometry triangle_;
    std::optional<gfx::Program> program_;
    std::map<std::pair<Handle<Texture>, bool>, Copy> copies_;
};

} // namespace keel::render3d
