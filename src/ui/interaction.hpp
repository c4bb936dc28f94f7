#pragma once

#include "claims.hpp"
#include "dialogs.hpp"
#include "pointer.hpp"
#include "touch_controls.hpp"

#include <keel/input/input.hpp>

namespace keel::ui {

/// Takes the devices' events as they arrive, and once a frame works the widgets with them, in their order.
class Interaction {
public:
    explicit Interaction(Stage& stage) : stage_(stage) {}

    /// The filter: true keeps the event from the game.
    bool receive(const DeviceEvent& event, const InputState& before);
    void run(Vec2 cursor, float dt);
    /// After the layout: mends the focus, and tells the window where the player types.
    void follow_layout();

    bool has_mouse() const { return has_mouse_; }
    bool is_menu_requested() const { return is_menu_requested_; }
    void ask(const Question& question);
    /// For a widget that may not have been laid out yet.
    void reveal_soon(Entity widget);

private:
    void take(const DeviceEvent& event, const DeviceEvent* next);
    void follow(Intent intent);
    void go_back();
    void ignore_held();
    void send_events();
    void tell_game(const GamepadAxisEvent& push);
    void mend_focus();

    Stage& stage_;
    Claims claims_{stage_};
    TouchControls touch_controls_{stage_};
    Pointer pointer_{stage_};
    Dialogs dialogs_{stage_};
    IntentReader intents_;
    /// Since the last frame, and of this one.
    std::vector<DeviceEvent> arrived_;
    std::vector<DeviceEvent> events_;
    /// The root of the scope that took the last frame's input.
    Entity scope_in_use_;
    std::vector<Entity> to_reveal_;
    /// The focus as of the last layout, and where it was.
    Entity last_focus_;
    Vec2 last_place_{};
    /// By the player or the game, who moved it or used its control.
    bool is_focus_chosen_ = false;
    /// Where the sticks really are that the game has been told are at rest.
    std::vector<GamepadAxisEvent> withheld_;
    /// The game gets a frame to act on a line before the next is typed.
    bool has_submitted_ = false;
    bool was_modal_ = false;
    bool has_mouse_ = false;
    bool is_menu_requested_ = false;
    bool is_telling_game_ = false;
};

} // namespace keel::ui
