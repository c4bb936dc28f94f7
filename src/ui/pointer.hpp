#pragma once

#include "sheet.hpp"

#include <keel/input/input_events.hpp>

#include <span>

namespace keel::ui {

/// What the mouse can work, as the player last saw it.
struct PointerContext {
    World& world;
    /// From back to front.
    std::span<const Sheet> sheets;
    const UiTheme& theme;
    /// Without this, a menu among the sheets has closed since it was drawn.
    bool is_in_menu = false;
};

/// Works the widgets with the mouse, one event at a time, so that each click counts where it was made.
class Pointer {
public:
    /// Returns the control that the player pointed at with this event, or NULL_ENTITY.
    Entity follow(const DeviceEvent& event, const PointerContext& context);
    /// After a frame's events: notes what lies under the cursor.
    void settle(Vec2 position, const PointerContext& context);
    /// The button that is down ends in no click, and drags no further.
    void let_go() { held_ = NULL_ENTITY; }

    /// The usable control under the cursor, and the one on which the button went down.
    Entity hovered() const { return hovered_; }
    Entity held() const { return held_; }
    /// Whether it is over a control or a panel's background.
    bool is_over_widget() const { return is_over_widget_; }

private:
    Entity move(Vec2 position, const PointerContext& context);
    Entity press(Vec2 position, const PointerContext& context);

    Vec2 position_{};
    Entity hovered_{};
    Entity held_{};
    bool is_over_widget_ = false;
};

} // namespace keel::ui
