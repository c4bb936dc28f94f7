#include "sprite_pass.hpp"

#include <array>

namespace keel::render2d {
namespace {

/// The corner that shows the picture's top-left, and the way that the edges run from it.
struct Corner {
    Vec2 start;
    Vec2 heading;
};

/// Unflipped, flipped in x, in y, and in both.
constexpr std::array<Corner, 4> CORNERS{
    {{{0, 1}, {1, -1}}, {{1, 1}, {-1, -1}}, {{0, 0}, {1, 1}}, {{1, 0}, {-1, 1}}}};

} // namespace

void paint_sprites(const SpriteQuery& sprites, Poses& poses, DrawList& list) {
    PixelSnap* const snap = list.pass().snap;
    for (const auto [entity, transform, sprite, parent, effect] : sprites) {
        if (!sprite.visible) continue;
        Transform2D blended;
        poses.history().blend(entity, transform, blended);
        Affine2D pose = Affine2D::of(blended);
        if (parent) pose = poses.in_world(parent->entity) * pose;
        const float sort_y = pose.origin.y;
        if (snap) [[unlikely]]
            pose.origin = snap->place(entity, pose.origin);

        const Corner& corner = CORNERS[(sprite.flip_x ? 1U : 0U) + (sprite.flip_y ? 2U : 0U)];
        const Vec2 extent = corner.heading * sprite.size;
        const Affine2D shape{pose.x * extent.x, pose.y * extent.y,
                             pose.point((corner.start - sprite.anchor) * sprite.size)};
        if (!list.is_in_view(shape)) continue;
        list.add({shape, sprite.texture, sprite.region, sprite.color},
                 {sprite.layer, sort_y, effect ? *effect : SpriteEffect{}});
    }
}

} // namespace keel::render2d
