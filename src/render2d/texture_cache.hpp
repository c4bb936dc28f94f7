#pragma once

#include "atlas_page.hpp"
#include "render2d/quad.hpp"

#include <keel/assets/assets.hpp>

#include <list>
#include <optional>
#include <unordered_map>

namespace keel::render2d {

/// Where a texture asset lies on the GPU: in an atlas page, or in a texture of its own.
struct TextureRegion {
    TextureRegion() = default;
    explicit TextureRegion(const gfx::Texture& whole);
    TextureRegion(const AtlasPage& page, IVec2 corner, IVec2 size);

    const gfx::Texture* texture = nullptr;
    std::uint32_t name = 0;
    /// The texture coordinates of its top-left and bottom-right corners.
    Vec4 corners{0, 0, 1, 1};
    /// In texture coordinates.
    Vec2 texel{};
    Quad::Limits limits{};
};

/// The GPU's copies of texture assets: made on first use, and dropped when the asset changes or is unloaded.
class TextureCache {
public:
    TextureCache(Window& window, const Assets& assets);

    /// Call between passes: what `get` and `find` returned is good until then.
    void drop_stale();

    /// White for no texture, and magenta for one that cannot be shown.
    const TextureRegion& get(Handle<Texture> handle);
    /// Null if `get` would have to upload it. Many threads may ask at once.
    const TextureRegion* find(Handle<Texture> handle) const;

    /// The same two for a game's shader, which may declare a sampler and read all of the texture through it.
    /// So these never give an atlas page.
    const TextureRegion& get_whole(Handle<Texture> handle);
    const TextureRegion* find_whole(Handle<Texture> handle) const;

    /// For drawing into the copy, which gets a texture of its own. Null if the handle names nothing.
    const gfx::Framebuffer* framebuffer_of(Handle<Texture> handle);

    /// The next `get` uploads the asset again.
    void drop(Handle<Texture> handle);

    /// How many assets it holds.
    std::size_t size() const;

private:
    struct Copy {
        TextureRegion region{};
        std::uint64_t version = 0;
        bool is_of_asset = false;
        AtlasPage* page = nullptr;
        std::optional<gfx::Texture> own{};
        std::optional<gfx::Framebuffer> framebuffer{};
        /// Of `own`, for one that is in a page as well.
        TextureRegion whole{};
    };

    Copy& add_to_atlas(Handle<Texture> handle, const Texture& asset);
    Copy& add_alone(Handle<Texture> handle, const Texture& asset);
    gfx::Texture upload(Handle<Texture> handle, const Texture& asset) const;
    static void leave_page(const Copy& copy);

    Window& window_;
    const Assets& assets_;
    gfx::Texture magenta_;
    std::list<AtlasPage> pages_;
    bool has_new_page_ = false;
    std::unordered_map<Handle<Texture>, Copy> copies_;
};

} // namespace keel::render2d
