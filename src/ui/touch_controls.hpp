#pragma once

#include "stage.hpp"

namespace keel::ui {

/// Works the on-screen sticks and buttons as each event arrives, so that the very next tick knows. Each holds
/// a finger of its own, which then is not the mouse.
class TouchControls {
public:
    explicit TouchControls(Stage& stage) : stage_(stage) {}

    /// Whether the event was theirs.
    bool take(const DeviceEvent& event, Vec2 cursor);
    /// Lets go of those that are no longer shown, or lie under a menu.
    void settle();

private:
    /// It holds the names, since the widget may be despawned while it is held.
    struct Grip {
        /// Nothing for the mouse.
        std::optional<int> finger{};
        Entity widget{};
        TouchStick stick{};
        TouchButton button{};
    };

    bool grab(std::optional<int> finger, Vec2 position);
    bool move(std::optional<int> finger, Vec2 position);
    bool release(std::optional<int> finger);
    void push(const Grip& grip, Vec2 tilt, bool is_down);

    Stage& stage_;
    std::vector<Grip> grips_;
};

} // namespace keel::ui
