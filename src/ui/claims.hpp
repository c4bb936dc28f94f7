// Ticks run before the widgets are worked, so what is the UI's has to be told as each event arrives. It goes
// by what the player saw in the last frame. Whoever gets a press gets its release.
#pragma once

#include "intents.hpp"
#include "stage.hpp"

namespace keel::ui {

class Claims {
public:
    explicit Claims(Stage& stage) : stage_(stage) {}

    /// Whether to keep it from the game. `before` is what the game knows.
    bool claims(const DeviceEvent& event, const InputState& before);
    /// Whether keys and pads have anything to work.
    bool has_controls();

private:
    using Switches = std::bitset<detail::Switches::COUNT>;

    bool uses(std::optional<Intent> intent);
    bool uses_point(Vec2 position);

    Stage& stage_;
    Switches keys_;
    Switches buttons_;
    std::array<Switches, MAX_GAMEPADS> pad_buttons_;
};

} // namespace keel::ui
