#include "render2d/sprite_pass.hpp"

namespace keel::render2d {

void paint_sprites(const SpriteQuery& sprites, Poses& poses, DrawList& list) {
    for (const auto [entity, transform, sprite, parent, effect] : sprites) {
        if (!sprite.visible) continue;
        Affine2D pose = Affine2D::of(poses.blend(entity, transform));
        if (parent) pose = poses.in_world(parent->entity) * pose;

        // Starts at the corner that shows the picture's top-left, and runs along its edges.
        const Vec2 start{sprite.flip_x ? 1 : 0, sprite.flip_y ? 0 : 1};
        const Vec2 extent = (1.0F - 2.0F * start) * sprite.size;
        const Affine2D shape{pose.x * extent.x, pose.y * extent.y,
                             pose.point((start - sprite.anchor) * sprite.size)};
        if (!list.is_in_view(shape)) continue;
        list.add({shape, sprite.texture, sprite.region, sprite.color},
                 {sprite.layer, pose.origin.y, effect ? *effect : SpriteEffect{}});
    }
}

} // namespace keel::render2d
