#pragma once

#include "pass.hpp"
#include "quad_batch.hpp"
#include "quad_layers.hpp"
#include "texture_cache.hpp"

#include <keel/render2d/renderer2d.hpp>

#include <set>
#include <span>
#include <vector>

namespace keel::render2d {

/// The quads of one pass, in parts that threads can fill at once. Within a layer, parts are drawn in order.
class DrawList {
public:
    explicit DrawList(RenderStats2D& stats) : stats_(stats) {}

    std::set<int> y_sorted_layers;

    /// `textures` must last until `draw` returns.
    void begin(const Pass& pass, TextureCache& textures);
    void draw(QuadBatch& batch);

    const Pass& pass() const { return pass_; }
    const Rect& bounds() const { return bounds_; }
    const std::optional<Rect>& clip() const { return clip_; }
    /// It is for the last part, so it must be taken off before parts are added.
    void set_clip(const std::optional<Rect>& clip);

    /// Where the next quad goes.
    QuadLayers& last_part() { return parts_[part_count_ - 1]; }
    /// They are good until more are added.
    std::span<QuadLayers> add_parts(std::size_t count);
    void remove_parts(std::size_t count) { part_count_ -= count; }

    /// Uploads it if need be, so this is only for the thread that draws.
    const TextureRegion& texture(TextureUse use) {
        if (const TextureRegion* known = last_part().find(use)) return *known;
        return use.has_shader ? textures_->get_whole(use.texture) : textures_->get(use.texture);
    }

private:
    /// What one part has in one layer.
    struct PartLayer {
        const QuadLayers* part = nullptr;
        const QuadLayers::Layer* layer = nullptr;
    };

    struct SortedRun {
        float sort_y = 0;
        /// Among the layer's PartLayers.
        std::uint32_t source = 0;
        std::uint32_t run = 0;
    };

    static void draw_run(const PartLayer& source, std::size_t index, QuadBatch& batch);
    void draw_layer(std::span<const PartLayer> sources, QuadBatch& batch);

    RenderStats2D& stats_;
    TextureCache* textures_ = nullptr;
    Pass pass_;
    Rect view_bounds_;
    std::optional<Rect> clip_;
    /// What the clip leaves of the view.
    Rect bounds_;
    Projection projection_;
    QuadLayers::Setting setting_;
    /// The first `part_count_` are in use, and the rest are kept for their memory.
    std::vector<QuadLayers> parts_;
    std::size_t part_count_ = 0;
    std::vector<PartLayer> part_layers_;
    std::vector<SortedRun> sorted_runs_;
};

} // namespace keel::render2d
