#pragma once

#include "draw_list.hpp"
#include "poses.hpp"

#include <keel/transform/hierarchy.hpp>

namespace keel::render2d {

using SpriteQuery =
    Query<Entity, const Transform2D, const Sprite, Optional<const Parent>, Optional<const SpriteEffect>>;

/// Adds the visible sprites by ascending entity id.
void paint_sprites(const SpriteQuery& sprites, Poses& poses, DrawList& list);

} // namespace keel::render2d
