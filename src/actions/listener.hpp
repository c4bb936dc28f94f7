// Finds in the devices' events the control that a player chooses, and keeps that press from everything else.
#pragma once

#include <keel/actions/bindings.hpp>

namespace keel::actions {

/// Hides the rest of a press that was taken for a rebinding, so that a menu does not act on it.
class TakenPress {
public:
    explicit TakenPress(const DeviceEvent& press) : press_(press) {}

    bool hides(const DeviceEvent& event, const InputState& state);
    bool is_over() const { return !press_; }

private:
    bool hides_push(const GamepadAxisEvent& push);

    std::optional<DeviceEvent> press_;
    /// Along and across the push that was taken.
    Vec2 tilt_{1, 0};
};

class Listener {
public:
    struct Heard {
        bool is_taken = false;
        /// The choice, once it is complete.
        std::optional<Control> control{};
    };

    void begin() { modifiers_.clear(); }
    /// For each event of a wait. One of `cancel` is a choice at once, whatever else is held.
    Heard hear(const DeviceEvent& event, const InputState& state, std::bitset<MAX_GAMEPADS> pads,
               std::span<const Control> cancel);
    /// For each event outside a wait.
    bool hides(const DeviceEvent& event, const InputState& state);

private:
    /// With the modifiers that are on the same kind of device.
    Control combined_with(const SingleControl& last) const;

    std::vector<TakenPress> presses_;
    /// Those that went down in this wait, in order.
    std::vector<SingleControl> modifiers_;
};

} // namespace keel::actions
