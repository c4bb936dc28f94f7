#pragma once

#include "core/float4.hpp"
#include "render2d/quad.hpp"
#include "texture_cache.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <vector>

namespace keel::render2d {

/// An Affine2D in vector registers.
struct WideAffine {
    /// The x axis, and then the y axis.
    simd::Float4 axes{};
    /// Twice over.
    simd::Float4 origin{};

    static WideAffine of(const Affine2D& affine) {
        return {simd::load(&affine), simd::load_pair(&affine.origin)};
    }

    /// `v` is x, x, y, y.
    simd::Float4 point(simd::Float4 v) const {
        const simd::Float4 parts = axes * v;
        return parts + simd::swap_halves(parts) + origin;
    }
    WideAffine operator*(const WideAffine& inner) const {
        using simd::pick;
        return {pick<0, 1, 0, 1>(axes) * pick<0, 0, 2, 2>(inner.axes) +
                    pick<2, 3, 2, 3>(axes) * pick<1, 1, 3, 3>(inner.axes),
                point(pick<0, 0, 1, 1>(inner.origin))};
    }
};

struct TextureUse {
    Handle<Texture> texture{};
    /// One of the game's.
    bool has_shader = false;
};

/// The quads that one thread adds to a pass. Dealing them into layers as they come gives the documented order
/// with no sort. Neighbours seldom share a tint, a texture or a layer, so none of those costs a branch.
class QuadLayers {
public:
    struct Setting {
        const TextureCache* textures = nullptr;
        Vec2 view_center{};
        Vec2 view_size{};
        /// Null if none is.
        const std::set<int>* y_sorted_layers = nullptr;
        /// A texture cannot be shown while it is being drawn into.
        const gfx::Texture* target = nullptr;
    };

    /// Neighbouring quads that are drawn alike.
    struct Run {
        const gfx::Texture* texture = nullptr;
        std::uint32_t material = 0;
        float sort_y = 0;
        /// It ends where the next begins.
        std::size_t first = 0;
    };

    /// It has a cache line of its own, since another thread may be filling the next in memory.
    struct alignas(64) Layer {
        /// Null until the pass first uses the layer.
        Quad* next = nullptr;
        Quad* end = nullptr;
        Run last_run{};
        int number = 0;
        bool is_y_sorted = false;
        /// Never shrinks, so a steady frame only overwrites it. Those before `next` are in use.
        std::vector<Quad> quads{};
        std::vector<Run> runs{};

        std::size_t size() const { return next ? static_cast<std::size_t>(next - quads.data()) : 0; }
        std::span<const Quad> quads_of(std::size_t run) const;
    };

    void begin(const Setting& setting);
    /// For the quads that are added from now on.
    void set_clip(const std::optional<Rect>& clip);

    /// False for NaN, and for what is outside the clip.
    bool is_in_view(const WideAffine& shape) const {
        using namespace simd;
        const Float4 gap = abs(shape.axes + swap_halves(shape.axes) + 2.0F * (shape.origin - view_center_));
        return all(gap < abs(shape.axes) + swap_halves(abs(shape.axes)) + view_size_);
    }
    void count_culled(std::size_t count) { culled_ += count; }

    /// Null if it is not on the GPU yet.
    const TextureRegion* find(TextureUse use) {
        const Handle<Texture> handle = use.texture;
        if (use.has_shader) [[unlikely]]
            return setting_.textures->find_whole(handle);
        RecentTexture& recent = recent_textures_[handle.id % recent_textures_.size()];
        if (recent.handle != handle || !recent.region) [[unlikely]]
            recent = {handle, setting_.textures->find(handle)};
        return recent.region;
    }

    struct Placement {
        int layer = 0;
        float sort_y = 0;
        /// Null for none.
        const SpriteEffect* effect = nullptr;
    };

    /// `part` is in texels. Inlined, a sprite goes from its components to its quad with no copy on the stack.
    [[gnu::always_inline]] void add(const WideAffine& shape, const TextureRegion& image, const Rect& part,
                                    const Color& color, const Placement& placement, std::uint32_t flags = 0) {
        if (image.texture == setting_.target) [[unlikely]]
            return;
        const SpriteEffect* effect = placement.effect;
        const std::uint32_t material = effect && effect->shader ? index_of(*effect) : plain_;
        const std::uint32_t tint = packed(color, effect ? effect->blend : Blend::Alpha);
        const simd::Float4 picture = coordinates_of(image, part);
        Quad& quad = append(placement.layer, image.texture, material, placement.sort_y);
        simd::store(&quad.shape, shape.axes);
        simd::store_pair(&quad.shape.origin, shape.origin);
        quad.color = tint;
        quad.texture = image.name | flags;
        simd::store(&quad.picture, picture);
        quad.limits = image.limits;
    }

    void add_box(const RoundedBox& box, const Affine2D& shape, Vec2 half_extent, const TextureRegion& white,
                 const PaintOptions& options);

    /// Some may be empty.
    const std::map<int, Layer>& layers() const { return layers_; }
    const Material& material_of(const Run& run) const { return materials_[run.material]; }
    std::size_t culled() const { return culled_; }

private:
    struct RecentTexture {
        Handle<Texture> handle{};
        const TextureRegion* region = nullptr;
    };

    static std::uint32_t packed(const Color& color, Blend blend) {
        using namespace simd;
        // In this order NaN becomes zero.
        const Float4 unit = min(max(load(&color), splat(0)), splat(1));
        const Float4 alpha = pick<3, 3, 3, 3>(unit) * 255.0F;
        const Float4 opaque = max(unit, Float4{0, 0, 0, 1});
        const std::uint32_t bytes = pack_bytes(truncate(opaque * alpha + 0.5F));
        return blend == Blend::Add ? bytes & 0xffffffU : bytes;
    }

    static simd::Float4 coordinates_of(const TextureRegion& image, const Rect& part) {
        using namespace simd;
        const Float4 given = load(&part);
        const Float4 whole = load(&image.corners);
        const Float4 in_texels = pick<0, 1, 0, 1>(given) + pick<0, 1, 6, 7>(splat(0), given);
        const Int4 has_no_size = (pick<2, 2, 2, 2>(given) == 0) & (pick<3, 3, 3, 3>(given) == 0);
        return has_no_size ? whole : pick<0, 1, 0, 1>(whole) + in_texels * load_pair(&image.texel);
    }

    [[gnu::always_inline]] Quad& append(int number, const gfx::Texture* texture, std::uint32_t material,
                                        float sort_y) {
        Layer*& layer = recent_layers_[static_cast<unsigned>(number) % recent_layers_.size()];
        if (!layer || layer->number != number) [[unlikely]]
            layer = &open_layer(number);
        const Run& run = layer->last_run;
        if (run.texture != texture || run.material != material ||
            (layer->is_y_sorted && run.sort_y != sort_y)) [[unlikely]]
            open_run(*layer, texture, material, sort_y);
        if (layer->next == layer->end) [[unlikely]]
            grow(*layer);
        return *layer->next++;
    }

    Layer& open_layer(int number);
    static void open_run(Layer& layer, const gfx::Texture* texture, std::uint32_t material, float sort_y);
    static void grow(Layer& layer);
    std::uint32_t index_of(const SpriteEffect& effect);

    Setting setting_;
    simd::Float4 view_center_{};
    simd::Float4 view_size_{};
    std::size_t culled_ = 0;
    std::vector<Material> materials_;
    /// The index of the plain material with the present clip. That of boxes is the next.
    std::uint32_t plain_ = 0;
    /// Kept between passes for their memory.
    std::map<int, Layer> layers_;
    // These two go by the key's low bits, and spare nearly every quad a search.
    std::array<Layer*, 64> recent_layers_{};
    std::array<RecentTexture, 256> recent_textures_{};
};

} // namespace keel::render2d
