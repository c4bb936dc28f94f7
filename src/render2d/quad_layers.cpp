#include "quad_layers.hpp"

#include <algorithm>
#include <limits>

namespace keel::render2d {

std::span<const Quad> QuadLayers::Layer::quads_of(std::size_t run) const {
    const std::size_t stop = run + 1 < runs.size() ? runs[run + 1].first : size();
    return std::span(quads).subspan(runs[run].first, stop - runs[run].first);
}

void QuadLayers::begin(const Setting& setting) {
    setting_ = setting;
    set_clip({});
    culled_ = 0;
    materials_.assign({Material{}, Material{.is_box = true}});

    // A few unused layers stay, since bullets and the like come and go.
    constexpr std::size_t KEPT_LAYERS = 64;
    if (layers_.size() > KEPT_LAYERS)
        std::erase_if(layers_, [](const auto& entry) { return entry.second.size() == 0; });
    for (auto& [number, layer] : layers_) {
        layer.next = layer.end = nullptr;
        layer.last_run = {};
        layer.runs.clear();
    }
    recent_layers_.fill(nullptr);
    recent_textures_.fill({});
}

void QuadLayers::set_clip(const std::optional<Rect>& clip) {
    view_center_ = simd::load_pair(&setting_.view_center);
    view_size_ = simd::load_pair(&setting_.view_size);
    plain_ = 0;
    if (!clip) return;

    const Vec2 half = setting_.view_size / 2.0F;
    const Vec2 start = clip->position - setting_.view_center;
    const Vec2 end = clip->position + clip->size - setting_.view_center;
    const Vec2 low = glm::max(start, -half);
    const Vec2 high = glm::min(end, half);
    if (!all(lessThan(start, end)) || !all(lessThan(low, high))) {
        view_size_ = simd::splat(-std::numeric_limits<float>::infinity());
        return;
    }
    if (low == -half && high == half) return;

    const Vec2 center = setting_.view_center + (low + high) / 2.0F;
    const Vec2 size = high - low;
    view_center_ = simd::load_pair(&center);
    view_size_ = simd::load_pair(&size);
    // Neighbours with one clip then share a run.
    if (const Material box{.is_box = true, .clip = Vec4{low, high}}; materials_.back() != box) {
        materials_.push_back({.clip = box.clip});
        materials_.push_back(box);
    }
    plain_ = static_cast<std::uint32_t>(materials_.size() - 2);
}

void QuadLayers::add_box(const RoundedBox& box, const Affine2D& shape, Vec2 half_extent,
                         const TextureRegion& white, const PaintOptions& options) {
    const Vec2 half = glm::abs(box.size) / 2.0F;
    const Vec4 picture{half, clamp(box.corner_radius, 0.0F, std::min(half.x, half.y)), box.outline};
    append(options.layer, white.texture, plain_ + 1, options.sort_y) = {
        shape, packed(box.color, options.effect.blend), white.name, picture, {half_extent}};
}

QuadLayers::Layer& QuadLayers::open_layer(int number) {
    Layer& layer = layers_[number];
    if (layer.next) return layer;
    layer.number = number;
    layer.is_y_sorted = setting_.y_sorted_layers && setting_.y_sorted_layers->contains(number);
    layer.next = layer.quads.data();
    layer.end = layer.next + layer.quads.size();
    return layer;
}

void QuadLayers::open_run(Layer& layer, const gfx::Texture* texture, std::uint32_t material, float sort_y) {
    const Run run{texture, material, sort_y, layer.size()};
    layer.runs.push_back(run);
    layer.last_run = run;
}

void QuadLayers::grow(Layer& layer) {
    const std::size_t size = layer.size();
    layer.quads.resize(std::max<std::size_t>(16, 2 * size));
    layer.next = layer.quads.data() + size;
    layer.end = layer.quads.data() + layer.quads.size();
}

std::uint32_t QuadLayers::index_of(const SpriteEffect& effect) {
    const Material material{false, effect.shader, effect.parameters, materials_[plain_].clip};
    if (materials_.back() != material) materials_.push_back(material);
    return static_cast<std::uint32_t>(materials_.size() - 1);
}

} // namespace keel::render2d
