#pragma once

#include <keel/ecs/events.hpp>
#include <keel/input/input_state.hpp>

#include <vector>

namespace keel::ui {

/// What a key or a pad asks of a menu.
enum class Intent { Up, Down, Left, Right, Next, Previous, Accept, Back, OpenOrBack };

/// Reads keyboards and pads alike.
class IntentReader {
public:
    /// Good until the next call.
    const std::vector<Intent>& read(const EventRange<KeyEvent>& keys,
                                    const EventRange<GamepadButtonEvent>& buttons, const InputState& input,
                                    float dt);

private:
    std::vector<Intent> intents_;
    /// Pads do not repeat by themselves, as keyboards do.
    std::optional<Intent> held_;
    float seconds_to_repeat_ = 0;
};

} // namespace keel::ui
