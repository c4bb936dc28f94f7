#include "render2d/draw_list.hpp"

#include <algorithm>

namespace keel::render2d {
namespace {

Projection projection_of(const Pass& pass) {
    const View2D& view = pass.view;
    if (pass.space == Space::Screen) return {view.size / 2.0F, {2 / view.size.x, 0}, {0, -2 / view.size.y}};
    // A texture asset has its top row first, unlike a frame.
    const Vec2 scale = 2 * view.camera.zoom / view.size * Vec2{1, pass.texture_camera ? -1 : 1};
    return {view.center(), rotated({1, 0}, -view.camera.rotation) * scale,
            rotated({0, 1}, -view.camera.rotation) * scale};
}

} // namespace

void DrawList::begin(const Pass& pass) {
    pass_ = pass;
    bounds_ = pass.space == Space::Screen ? Rect{{}, pass.view.size} : pass.view.bounds();
    projection_ = projection_of(pass);
    target_ = pass.texture_camera ? &textures_.get(pass.texture_camera->target) : nullptr;
    materials_.assign({Material{}, Material{.is_box = true}});

    // A few unused layers stay, since bullets and the like come and go.
    constexpr std::size_t KEPT_LAYERS = 64;
    if (layers_.size() > KEPT_LAYERS)
        std::erase_if(layers_, [](const auto& entry) { return entry.second.empty(); });
    for (auto& [layer, items] : layers_) items.clear();
    current_ = layers_.end();
}

std::uint32_t DrawList::index_of(const Material& material) {
    if (materials_.back() != material) materials_.push_back(material);
    return static_cast<std::uint32_t>(materials_.size() - 1);
}

void DrawList::add_box(const RoundedBox& box, const Affine2D& shape, Vec2 half_extent,
                       const PaintOptions& options) {
    const Vec2 half = glm::abs(box.size) / 2.0F;
    const Vec4 picture{half, clamp(box.corner_radius, 0.0F, std::min(half.x, half.y)), box.outline};
    items_in(options.layer)
        .push_back({{shape, packed(box.color, options.effect.blend), 0, picture, half_extent},
                    &textures_.get({}),
                    BOX,
                    options.sort_y});
}

void DrawList::draw(QuadBatch& batch) {
    batch.set_projection(projection_);
    for (auto& [layer, items] : layers_) {
        const TextureCamera2D* limits = pass_.texture_camera;
        if (limits && (layer < limits->first_layer || layer > limits->last_layer)) continue;
        if (pass_.space == Space::World && y_sorted_layers.contains(layer))
            std::ranges::stable_sort(items, std::greater{}, &Item::sort_y);

        const Material* material = nullptr;
        for (const Item& item : items) {
            if (std::exchange(material, &materials_[item.material]) != &materials_[item.material])
                batch.set_material(*material);
            batch.add(item.quad, *item.texture);
        }
        stats_.drawn += items.size();
    }
    batch.flush();
}

} // namespace keel::render2d
