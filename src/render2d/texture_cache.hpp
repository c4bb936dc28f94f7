#pragma once

#include <keel/assets/assets.hpp>
#include <keel/gfx/objects.hpp>

#include <optional>
#include <unordered_map>

namespace keel::render2d {

/// The GPU's copies of texture assets: made on first use, and dropped when the asset changes or is unloaded.
class TextureCache {
public:
    TextureCache(Window& window, const Assets& assets);

    /// Call between passes: what `get` returned is good until then.
    void drop_stale();

    /// White for no texture, and magenta for one that cannot be shown.
    const gfx::Texture& get(Handle<Texture> handle) { return handle ? find(handle) : white_; }

    /// For drawing into the copy. Null if the handle names nothing.
    const gfx::Framebuffer* framebuffer_of(Handle<Texture> handle);

    /// The next `get` uploads the asset again.
    void drop(Handle<Texture> handle) { copies_.erase(handle); }

    std::size_t size() const { return copies_.size(); }

private:
    struct Copy {
        gfx::Texture texture;
        std::uint64_t version = 0;
        std::optional<gfx::Framebuffer> framebuffer{};
    };

    const gfx::Texture& find(Handle<Texture> handle);
    gfx::Texture upload(Handle<Texture> handle) const;

    Window& window_;
    const Assets& assets_;
    gfx::Texture white_;
    gfx::Texture magenta_;
    std::unordered_map<Handle<Texture>, Copy> copies_;
};

} // namespace keel::render2d
