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

    /// Only collects, so that many labels cost one upload. `effects` are for the first graphemes.
    void add(const Painter& painter, const TextLabel& label, Affine2D pose,
             std::span<const GraphemeEffect> effects = {}, const std::optional<Rect>& entity_clip = {});
    void flush(Painter& painter);
    void end_frame();

    TextStats stats() const { return atlas_.stats(); }

private:
    /// Where one label's glyph pictures go.
    struct Raster;

    struct Waiting {
        Quad2D quad{};
        /// Null for an icon. Otherwise the texture is this page's, once it is published.
        const Atlas::Page* page = nullptr;
    };

    /// What the quads of one label share.
    struct WaitingLabel {
        std::size_t end = 0;
        int layer = 0;
        float sort_y = 0;
        std::optional<Rect> clip{};
    };

    bool is_steady(LayoutCache::Entry& entry, float pixel_size);
    Stamps& stamps_for(LayoutCache::Entry& entry, const Stamps::Key& key) const;
    Stamps::Stamp make_stamp(const PlacedGlyph& glyph, const Raster& raster, float outline);
    void add_glyphs(LayoutCache::Entry& entry, const Raster& raster, float outline);
    void add_icon(const PlacedGlyph& glyph, const Raster& raster);
    void add_styled(const PlacedGlyph& glyph, const Stamps::Stamp& stamp, const Raster& raster,
                    bool is_outline);

    Atlas atlas_;
    LayoutCache& layouts_;
    std::vector<Waiting> waiting_;
    std::vector<WaitingLabel> waiting_labels_;
    /// The sizes in pixels that this frame, and the last, asked for. Ascending.
    std::vector<float> sizes_;
    std::vector<float> previous_sizes_;
    std::uint64_t frame_ = 0;
};

} // namespace keel::text
