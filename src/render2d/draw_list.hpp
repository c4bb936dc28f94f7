#pragma once

#include "pixel_snap.hpp"
#include "quad_batch.hpp"
#include "texture_cache.hpp"

#include <keel/render2d/renderer2d.hpp>

#include <array>
#include <bit>
#include <map>
#include <set>
#include <vector>

namespace keel::render2d {

/// One view to draw.
struct Pass {
    Space space = Space::World;
    View2D view{};
    /// The target's pixels for each of the view's.
    Vec2 pixel_density{1, 1};
    /// Set when drawing into a texture.
    const TextureCamera2D* texture_camera = nullptr;
    /// Set for the world on a pixel-perfect screen.
    PixelSnap* snap = nullptr;
};

/// The quads of one pass. Dealing them into layers as they come gives the documented order with no sort.
class DrawList {
public:
    explicit DrawList(RenderStats2D& stats) : stats_(stats) {}

    std::set<int> y_sorted_layers;

    /// `textures` must last until `draw` returns.
    void begin(const Pass& pass, TextureCache& textures);
    void draw(QuadBatch& batch);

    const Pass& pass() const { return pass_; }
    const Rect& bounds() const { return bounds_; }

    /// Counts what it rejects, which includes NaN.
    bool is_in_view(const Affine2D& shape) {
        // glm::abs branches, and which side of the centre a sprite is on cannot be predicted.
        const auto abs = [](Vec2 v) { return Vec2{std::abs(v.x), std::abs(v.y)}; };
        const Vec2 gap = abs(shape.x + shape.y + 2.0F * (shape.origin - projection_.center));
        const Vec2 reach = abs(shape.x) + abs(shape.y) + bounds_.size;
        if (gap.x < reach.x && gap.y < reach.y) return true;
        ++stats_.culled;
        return false;
    }

    // Inlined, a sprite goes from its components to its quad with no copy on the stack.
    [[gnu::always_inline]] void add(const Quad2D& source, const PaintOptions& options, Vec2 fold = {}) {
        if (source.texture != picture_.handle) [[unlikely]]
            choose_picture(source.texture);
        if (picture_.texture == target_) return;
        const std::uint32_t material =
            options.effect.shader ? index_of({false, options.effect.shader, options.effect.parameters})
                                  : PLAIN;
        const Vec2 texel = picture_.texel;
        const Rect& region = source.region;
        Run& run = run_for(*picture_.texture, material, options);
        append(run) = {source.shape,
                       packed(source.color, options.effect.blend),
                       0,
                       region.size == Vec2{}
                           ? Vec4{0, 0, 1, 1}
                           : Vec4{region.position * texel, (region.position + region.size) * texel},
                       texel / 2.0F,
                       fold};
    }

    void add_box(const RoundedBox& box, const Affine2D& shape, Vec2 half_extent, const PaintOptions& options);

private:
    static constexpr std::uint32_t PLAIN = 0;
    static constexpr std::uint32_t BOX = 1;

    /// Neighbouring quads that are drawn alike.
    struct Run {
        const gfx::Texture* texture = nullptr;
        std::uint32_t material = PLAIN;
        float sort_y = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    struct Layer {
        /// Never shrinks, so a steady frame only overwrites it. The first `size` are in use.
        std::vector<Quad> quads{};
        std::uint32_t size = 0;
        std::vector<Run> runs{};
        bool is_y_sorted = false;
    };

    /// The texture of the last quad, which the next one mostly shares.
    struct Picture {
        Handle<Texture> handle{};
        const gfx::Texture* texture = nullptr;
        Vec2 texel{};
    };

    std::uint32_t packed(const Color& color, Blend blend) {
        // Two comparisons of integers, where floats would take eight branches.
        using Bits = std::array<std::uint64_t, 2>;
        if (std::bit_cast<Bits>(color) != std::bit_cast<Bits>(last_color_)) pack(color);
        return blend == Blend::Add ? last_packed_ & 0xffffffU : last_packed_;
    }

    Run& run_for(const gfx::Texture& texture, std::uint32_t material, const PaintOptions& options) {
        if (!layer_ || layer_number_ != options.layer) choose_layer(options.layer);
        const float sort_y = layer_->is_y_sorted ? options.sort_y : 0;
        std::vector<Run>& runs = layer_->runs;
        if (runs.empty() || runs.back().texture != &texture || runs.back().material != material ||
            runs.back().sort_y != sort_y)
            runs.push_back({&texture, material, sort_y, layer_->size, 0});
        return runs.back();
    }

    Quad& append(Run& run) {
        ++run.count;
        if (layer_->size == layer_->quads.size()) [[unlikely]]
            layer_->quads.emplace_back();
        return layer_->quads[layer_->size++];
    }

    void pack(const Color& color);
    void choose_picture(Handle<Texture> handle);
    void choose_layer(int number);
    std::uint32_t index_of(const Material& material);

    TextureCache* textures_ = nullptr;
    RenderStats2D& stats_;
    Pass pass_;
    Rect bounds_;
    Projection projection_;
    /// A texture cannot be shown while it is being drawn into.
    const gfx::Texture* target_ = nullptr;
    std::vector<Material> materials_;
    /// Kept between passes for their memory.
    std::map<int, Layer> layers_;
    Layer* layer_ = nullptr;
    int layer_number_ = 0;
    Picture picture_;
    Color last_color_{0, 0, 0, 0};
    std::uint32_t last_packed_ = 0;
};

} // namespace keel::render2d
