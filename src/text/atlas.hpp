#pragma once

#include "face.hpp"

#include <keel/assets/assets.hpp>
#include <keel/text/text_renderer.hpp>

#include <list>
#include <unordered_map>

namespace keel::text {

/// Glyph pictures, made on demand and packed in rows on pages, which are texture assets.
///
/// Only a view that is being painted knows the size of its pixels, and by then the renderer has checked its
/// copies of textures. So a page that gains glyphs is published under another name, of which it has no copy.
class Atlas {
public:
    struct Page {
        Image image{};
        Handle<Texture> texture{};
        /// The number in the texture's name.
        int name = 0;
        IVec2 next_free{};
        int row_bottom = 0;
        bool has_changed = false;
        std::uint64_t last_used = 0;
    };

    struct Slot {
        /// Null for a blank glyph.
        Page* page = nullptr;
        /// With a clear border, for filtering.
        Rect region{};
        /// From the pen to the region's top-left corner.
        Vec2 offset{};
        bool has_color = false;
    };

    explicit Atlas(Assets& assets) : assets_(assets) {}

    /// Good until the generation changes. Its page's texture shows it after `publish`.
    const Slot& get(Face& face, const GlyphShape& shape);
    /// Keeps a page through this frame. Call it for each that is drawn from.
    void keep(Page& page) const { page.last_used = frame_; }
    /// Rises when `end_frame` drops a page.
    std::uint64_t generation() const { return generation_; }
    void publish();
    /// Drops the pages that have gone unused longest, down to the budget.
    void end_frame();

    TextStats stats() const;

private:
    struct Key {
        std::uint64_t face = 0;
        GlyphShape shape{};

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const noexcept;
    };

    Slot store(const GlyphBitmap& bitmap);
    Page& page_with_room(IVec2 size);
    void withdraw(Page& page);

    Assets& assets_;
    std::list<Page> pages_;
    std::unordered_map<Key, Slot, KeyHash> slots_;
    /// Names are used again from the next frame on, when the renderer will have dropped its copies.
    std::vector<int> withdrawn_names_;
    std::vector<int> free_names_;
    int name_count_ = 0;
    std::uint64_t frame_ = 0;
    std::uint64_t generation_ = 0;
    std::size_t rasterized_ = 0;
};

} // namespace keel::text
