#include "render2d/sprite_pass.hpp"

namespace keel::render2d {
namespace {

/// From positions relative to the camera, which keeps precision far from the world's origin.
Affine clip_space_of(const View2D& view) {
    const Vec2 scale = 2 * view.camera.zoom / view.size;
    return {rotated({1, 0}, -view.camera.rotation) * scale, rotated({0, 1}, -view.camera.rotation) * scale};
}

/// False for NaN too.
bool is_in_view(const Affine& shape) {
    const Vec2 centre = glm::abs(shape.point({0.5F, 0.5F}));
    const Vec2 reach = (glm::abs(shape.x) + glm::abs(shape.y)) / 2.0F + 1.0F;
    return centre.x < reach.x && centre.y < reach.y;
}

std::uint32_t packed(Color color) {
    // In this order of comparisons NaN becomes zero.
    const auto unit = [](float part) { return std::min(1.0F, std::max(0.0F, part)); };
    const float alpha = unit(color.a) * 255;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a library call.
    const auto byte = [&](float part) {
        return static_cast<std::uint32_t>(static_cast<int>(unit(part) * alpha + 0.5F));
    };
    return byte(color.r) | byte(color.g) << 8 | byte(color.b) << 16 | byte(1) << 24;
}

Quad quad_of(const Sprite& sprite, const Affine& shape, const gfx::Texture& texture) {
    const Vec2 texel = 1.0F / Vec2(texture.size());
    const bool is_whole = sprite.region.size == Vec2{};
    const Vec2 top_left = is_whole ? Vec2{} : sprite.region.position * texel;
    const Vec2 bottom_right = is_whole ? Vec2{1, 1} : top_left + sprite.region.size * texel;
    Vec4 corners{top_left.x, bottom_right.y, bottom_right.x, top_left.y};
    if (sprite.flip_x) std::swap(corners.x, corners.z);
    if (sprite.flip_y) std::swap(corners.y, corners.w);
    return {.shape = shape,
            .color = packed(sprite.color),
            .texture_corners = corners,
            .half_texel = texel / 2.0F};
}

} // namespace

SpritePass::SpritePass(World& world)
    : sprites_(world.query<Entity, const Transform2D, const Sprite, Optional<const Parent>>()) {}

void SpritePass::draw(const View2D& view, Poses& poses, TextureCache& textures, QuadBatch& batch,
                      RenderStats2D& stats) {
    for (auto& [number, items] : layers_) items.clear();
    const Affine to_clip = clip_space_of(view);
    auto layer = layers_.end();

    for (const auto [entity, transform, sprite, parent] : sprites_) {
        if (!sprite.visible) continue;
        Affine pose = Affine::of(poses.blend(entity, transform));
        if (parent) pose = poses.in_world(parent->entity) * pose;
        pose.origin -= view.camera.position;
        const Affine shape = to_clip * Affine{pose.x * sprite.size.x, pose.y * sprite.size.y,
                                              pose.point(-sprite.anchor * sprite.size)};
        if (!is_in_view(shape)) {
            ++stats.culled;
            continue;
        }
        if (layer == layers_.end() || layer->first != sprite.layer)
            layer = layers_.try_emplace(sprite.layer).first;
        const gfx::Texture& texture = textures.get(sprite.texture);
        layer->second.push_back({quad_of(sprite, shape, texture), &texture});
    }

    // A few empty layers stay, since bullets and the like come and go.
    constexpr std::size_t KEPT_LAYERS = 64;
    if (layers_.size() > KEPT_LAYERS)
        std::erase_if(layers_, [](const auto& entry) { return entry.second.empty(); });
    for (const auto& [number, items] : layers_) {
        for (const Item& item : items) batch.add(item.quad, *item.texture);
        stats.drawn += items.size();
    }
}

} // namespace keel::render2d
