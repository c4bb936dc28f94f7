#pragma once

namespace keel {
class World;
} // namespace keel

namespace common {

/// A tick as the focus or a slider moves, and a blip for a choice.
void setup_menu_sounds(keel::World& world);

} // namespace common
