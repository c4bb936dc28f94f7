#pragma once

#include "render2d/quad_batch.hpp"
#include "render2d/texture_cache.hpp"

#include <keel/render2d/renderer2d.hpp>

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
};

/// The quads of one pass. Dealing them into layers as they come gives the documented order with no sort.
class DrawList {
public:
    DrawList(TextureCache& textures, RenderStats2D& stats) : textures_(textures), stats_(stats) {}

    std::set<int> y_sorted_layers;

    void begin(const Pass& pass);
    void draw(QuadBatch& batch);

    const Pass& pass() const { return pass_; }
    const Rect& bounds() const { return bounds_; }

    /// Counts what it rejects, which includes NaN.
    bool is_in_view(const Affine2D& shape) {
        const Vec2 gap = glm::abs(shape.point({0.5F, 0.5F}) - projection_.center) * 2.0F;
        const Vec2 reach = glm::abs(shape.x) + glm::abs(shape.y) + bounds_.size;
        if (gap.x < reach.x && gap.y < reach.y) return true;
        ++stats_.culled;
        return false;
    }

    void add(const Quad2D& source, const PaintOptions& options, Vec2 fold = {}) {
        const gfx::Texture& texture = textures_.get(source.texture);
        if (&texture == target_) return;
        const Vec2 texel = 1.0F / Vec2(texture.size());
        const Rect& region = source.region;
        const Vec4 picture = region.size == Vec2{}
                                 ? Vec4{0, 0, 1, 1}
                                 : Vec4{region.position * texel, (region.position + region.size) * texel};
        const std::uint32_t material =
            options.effect.shader ? index_of({false, options.effect.shader, options.effect.parameters})
                                  : PLAIN;
        items_in(options.layer)
            .push_back(
                {{source.shape, packed(source.color, options.effect.blend), 0, picture, texel / 2.0F, fold},
                 &texture,
                 material,
                 options.sort_y});
    }

    void add_box(const RoundedBox& box, const Affine2D& shape, Vec2 half_extent, const PaintOptions& options);

private:
    static constexpr std::uint32_t PLAIN = 0;
    static constexpr std::uint32_t BOX = 1;

    struct Item {
        Quad quad;
        const gfx::Texture* texture = nullptr;
        std::uint32_t material = PLAIN;
        float sort_y = 0;
    };

    static std::uint32_t packed(Color color, Blend blend) {
        // In this order of comparisons NaN becomes zero.
        const auto unit = [](float part) { return std::min(1.0F, std::max(0.0F, part)); };
        const float alpha = unit(color.a) * 255;
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a library call.
        const auto byte = [&](float part) {
            return static_cast<std::uint32_t>(static_cast<int>(unit(part) * alpha + 0.5F));
        };
        return byte(color.r) | byte(color.g) << 8 | byte(color.b) << 16 |
               (blend == Blend::Add ? 0 : byte(1) << 24);
    }

    std::vector<Item>& items_in(int layer) {
        if (current_ == layers_.end() || current_->first != layer)
            current_ = layers_.try_emplace(layer).first;
        return current_->second;
    }

    std::uint32_t index_of(const Material& material);

    TextureCache& textures_;
    RenderStats2D& stats_;
    Pass pass_;
    Rect bounds_;
    Projection projection_;
    /// A texture cannot be shown while it is being drawn into.
    const gfx::Texture* target_ = nullptr;
    std::vector<Material> materials_;
    /// Kept between passes for their memory.
    std::map<int, std::vector<Item>> layers_;
    std::map<int, std::vector<Item>>::iterator current_ = layers_.end();
};

} // namespace keel::render2d
