// A sheet's JSON, as Aseprite, LibreSprite and TexturePacker write it.
#pragma once

#include <keel/animation/sprite_animation.hpp>
#include <keel/assets/load_context.hpp>

namespace keel::animation {

SpriteSheet read_sheet_file(LoadContext& file);

} // namespace keel::animation
