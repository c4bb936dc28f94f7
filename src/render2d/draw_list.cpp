#include "draw_list.hpp"

#include <algorithm>
#include <compare>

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

void DrawList::begin(const Pass& pass, TextureCache& textures) {
    textures_ = &textures;
    pass_ = pass;
    bounds_ = pass.space == Space::Screen ? Rect{{}, pass.view.size} : pass.view.bounds();
    projection_ = projection_of(pass);
    target_ = pass.texture_camera ? &textures_->get(pass.texture_camera->target) : nullptr;
    materials_.assign({Material{}, Material{.is_box = true}});

    // A few unused layers stay, since bullets and the like come and go.
    constexpr std::size_t KEPT_LAYERS = 64;
    if (layers_.size() > KEPT_LAYERS)
        std::erase_if(layers_, [](const auto& entry) { return entry.second.size == 0; });
    for (auto& [number, layer] : layers_) {
        layer.size = 0;
        layer.runs.clear();
    }
    layer_ = nullptr;
    choose_picture({});
}

void DrawList::pack(const Color& color) {
    // In this order of comparisons NaN becomes zero.
    const auto unit = [](float part) { return std::min(1.0F, std::max(0.0F, part)); };
    const float alpha = unit(color.a) * 255;
    const auto byte = [&](float part) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a library call.
        return static_cast<std::uint32_t>(static_cast<int>(unit(part) * alpha + 0.5F));
    };
    last_color_ = color;
    last_packed_ = byte(color.r) | byte(color.g) << 8 | byte(color.b) << 16 | byte(1) << 24;
}

void DrawList::choose_picture(Handle<Texture> handle) {
    const gfx::Texture& texture = textures_->get(handle);
    picture_ = {handle, &texture, 1.0F / Vec2(texture.size())};
}

void DrawList::choose_layer(int number) {
    layer_number_ = number;
    layer_ = &layers_[number];
    if (layer_->size == 0)
        layer_->is_y_sorted = pass_.space == Space::World && y_sorted_layers.contains(number);
}

std::uint32_t DrawList::index_of(const Material& material) {
    if (materials_.back() != material) materials_.push_back(material);
    return static_cast<std::uint32_t>(materials_.size() - 1);
}

void DrawList::add_box(const RoundedBox& box, const Affine2D& shape, Vec2 half_extent,
                       const PaintOptions& options) {
    const Vec2 half = glm::abs(box.size) / 2.0F;
    const Vec4 picture{half, clamp(box.corner_radius, 0.0F, std::min(half.x, half.y)), box.outline};
    append(run_for(textures_->get({}), BOX, options)) = {shape, packed(box.color, options.effect.blend), 0,
                                                         picture, half_extent};
}

void DrawList::draw(QuadBatch& batch) {
    batch.set_projection(projection_);
    for (auto& [number, layer] : layers_) {
        const TextureCamera2D* limits = pass_.texture_camera;
        if (limits && (number < limits->first_layer || number > limits->last_layer)) continue;
        if (layer.is_y_sorted) {
            // Not stable_sort, which allocates. This order is total even with NaN.
            std::ranges::sort(layer.runs, [](const Run& a, const Run& b) {
                const auto order = std::weak_order(a.sort_y, b.sort_y);
                return order == 0 ? a.first < b.first : order > 0;
            });
        }

        const Material* material = nullptr;
        for (const Run& run : layer.runs) {
            if (std::exchange(material, &materials_[run.material]) != &materials_[run.material])
                batch.set_material(*material);
            batch.add(std::span(layer.quads).subspan(run.first, run.count), *run.texture);
        }
        stats_.drawn += layer.size;
    }
    batch.flush();
}

} // namespace keel::render2d
