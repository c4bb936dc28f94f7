#pragma once

#include <keel/ecs/world.hpp>
#include <keel/input/input_state.hpp>
#include <keel/input/tick_input.hpp>

#include <functional>
#include <span>
#include <vector>

namespace keel {

namespace places {
/// Drains the inbox into the simulation.
inline constexpr Place TICK_INPUT{"tick input", Phase::PreUpdate, -900};
/// Shows render systems the input since the last frame.
inline constexpr Place FRAME_INPUT{"frame input", Phase::PreRender, -900};
} // namespace places

struct FilterOptions {
    /// Keeps the window taking text. Turn it off for a filter that has no use for a TextEvent.
    bool reads_text = true;
    /// Runs after all other filters, whenever it was added, as the UI's does. Every touch that it has seen
    /// land it also sees end, as cancelled if another filter takes the end.
    bool is_last = false;
};

/// A resource: the inbox, which is the only way into the simulation from devices, tests and render systems.
/// The next tick drains it, so each event reaches exactly one tick at any frame rate.
class Input {
public:
    Input(World& world, IVec2 window_size);

    /// As if from a device. During a pause the simulation is spared presses, text and scrolling, and learns
    /// only how things stand when it resumes. The first finger's touches also move and press the mouse.
    void inject(DeviceEvent event);

    /// A game's own event, such as a menu choice. The next tick emits it, even after a pause.
    template <class E>
        requires(!std::is_convertible_v<E, DeviceEvent>)
    void inject(E event) {
        static_assert(ReflectedStruct<E>, "an injected event needs KEEL_REFLECT, so that it can be recorded");
        add_game_event(GameEvent::of(std::move(event)));
    }

    /// Sees each device event first, with the state before it, and returns true to take it for itself. Then
    /// no system ever learns of it.
    using EventFilter = std::function<bool(const DeviceEvent& event, const InputState& before)>;
    void add_filter(EventFilter filter, const FilterOptions& options = {});

    /// For render systems: this frame's device events of every kind, in the order in which they happened.
    std::span<const DeviceEvent> frame_events() const { return of_frame_; }
    /// Whether the window has the focus as of the last event, which no system may have seen yet.
    bool has_focus() const { return latest_.has_focus(); }

    /// Counts as reading text in this tick or frame. It is safe on any thread.
    void request_text() const { *latest_.is_text_read_ = true; }
    /// Whether the last tick or the last frame read text. The window asks this.
    bool is_text_wanted() const;

    /// While `is_captured` returns true, a mouse move keeps only its delta. App has this ask the window.
    void hold_cursor_while(std::function<bool()> is_captured) {
        is_cursor_captured_ = std::move(is_captured);
    }

    /// As of this tick or the last. The first player's is what the InputState resource shows to ticks, and
    /// only theirs come as events too.
    const InputState& state_of(int player) const;

    /// Empties the inbox into `input`, whose memory it keeps.
    void take(PlayerInput& input);
    /// The same for a match, which sends no device's events. Gives the game's own, and the devices' state
    /// with the edges since the inbox was last emptied.
    InputState take_for_match(std::vector<GameEvent>& events);
    /// `hook` runs before each `take`: for reporting local state that ticks must know.
    void on_take(WorldHook hook);
    /// For such a hook: a restore has put back older input, so what was reported since is lost.
    bool is_catching_up() const { return is_catching_up_; }

    /// Until `take_back`, ticks get this and leave the inbox alone. `Simulation::tick` does both.
    void give(const TickInput& input);
    void take_back();
    /// Whether this tick, or the last, is one of a match.
    bool is_online() const { return is_online_; }

private:
    friend Input& setup_input(World& world, IVec2 window_size);

    struct FirstFinger {
        int id = 0;
        Vec2 position{};
    };

    bool is_paused() const;
    bool is_filtered_out(const DeviceEvent& event);
    /// Hands an event that no filter took to the ticks and the frames.
    void deliver(const DeviceEvent& event);
    /// Takes any event but a touch. False if a filter took it.
    bool offer(DeviceEvent event);

    void begin_touch(TouchEvent touch);
    void continue_touch(TouchEvent touch);
    void cancel_touch(int finger);
    void cancel_touches();
    void keep_touch_for_resume(const TouchEvent& touch);

    void release_everything();
    void release_gamepad(int pad);
    void wait_for_resume(DeviceEvent event);
    void add_game_event(GameEvent event);
    void restore_held(const detail::HeldInput& held);
    void catch_up_with_devices();
    void apply(const PlayerInput& input, std::size_t player);
    void begin_tick();
    void begin_frame();

    WorldRef world_;
    std::vector<EventFilter> filters_;
    std::vector<EventFilter> last_filters_;
    /// The latest event of each touch that the last filters have seen land, and not end.
    std::vector<TouchEvent> filtered_touches_;
    std::vector<WorldHook> take_hooks_;
    std::function<bool()> is_cursor_captured_;
    PlayerInput for_tick_;
    /// For a tick that was given nothing.
    PlayerInput taken_;
    const TickInput* given_ = nullptr;
    std::vector<DeviceEvent> for_frame_;
    std::vector<DeviceEvent> of_frame_;
    /// By player, as of the last tick.
    std::vector<InputState> simulated_;
    /// As of the last event, with the edges since the last frame.
    InputState latest_;
    /// The same, with those since the inbox was last emptied.
    InputState untaken_;
    /// The one that is the mouse. It is not in `latest_` if a filter took its click.
    std::optional<FirstFinger> first_finger_;
    bool is_catching_up_ = false;
    bool is_online_ = false;
    bool has_ticked_this_frame_ = false;
    /// Assumed until a tick has run, so that what is typed while the game starts is kept.
    bool ticks_read_text_ = true;
    bool filters_read_text_ = false;
};

/// Adds the Input and InputState resources. App does this.
Input& setup_input(World& world, IVec2 window_size = {});

} // namespace keel
