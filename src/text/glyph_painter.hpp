#pragma once

#include "atlas.hpp"
#include "layout_cache.hpp"

namespace keel::text {

/// Turns labels into quads.
///
/// Upright text of a steady size is drawn texel for pixel, from glyphs made for just that size. Text that is
/// turned, or is changing size, is drawn from the next larger of a few sizes, so a zoom makes few new glyphs.
class GlyphPainter {
public:
    GlyphPainter(Assets& assets, LayoutCache& layouts) : atlas_(assets), layouts_(layouts) {}

    /// Only collects, so that many labels cost one upload.
    void add(const Painter& painter, const TextLabel& label, Affine2D pose);
    void flush(Painter& painter);
    void end_frame();

    TextStats stats() const { return atlas_.stats(); }

private:
    /// Where one label's glyph pictures go.
    struct Raster;

    struct Waiting {
        Affine2D shape{};
        const Atlas::Slot* slot = nullptr;
        Color color{};
        int layer = 0;
        float sort_y = 0;
    };

    bool is_steady(LayoutCache::Entry& entry, float pixel_size);
    void add_glyphs(const Layout& layout, const Raster& raster, float outline, Waiting quad);

    Atlas atlas_;
    LayoutCache& layouts_;
    std::vector<Waiting> waiting_;
    /// The sizes in pixels that this frame, and the last, asked for. Ascending.
    std::vector<float> sizes_;
    std::vector<float> previous_sizes_;
    std::uint64_t frame_ = 0;
};

} // namespace keel::text
