#pragma once

#include <keel/input/input_state.hpp>

#include <array>
#include <bitset>
#include <optional>

namespace keel::ui {

/// What a key or a pad asks of a menu.
enum class Intent {
    Up,
    Down,
    Left,
    Right,
    Next,
    Previous,
    PageUp,
    PageDown,
    Home,
    End,
    TabLeft,
    TabRight,
    Accept,
    Back,
    OpenOrBack
};

std::optional<Intent> intent_of(Key key, bool has_shift);
std::optional<Intent> intent_of(GamepadButton button);

struct Modifiers {
    bool shift = false;
    /// Control or Command, but not as a part of AltGr, which types letters.
    bool command = false;
};

/// Reads keyboards and pads alike. It must see every event, whether or not a menu is open.
class IntentReader {
public:
    /// `next` is the event that follows in the same frame, or null.
    std::optional<Intent> read(const DeviceEvent& event, const DeviceEvent* next);
    /// After a frame's events. Pads do not repeat by themselves, as keyboards do.
    std::optional<Intent> repeat(float dt);
    /// What is held now asks for nothing more until it is let go and pushed anew.
    void ignore_held();

    Modifiers modifiers() const;
    /// Whether it is down, and was pressed since `ignore_held`.
    bool is_heeded(Key key) const { return keys_heeded_[detail::index_of(key)]; }

private:
    /// It points one way at a time.
    struct Stick {
        Vec2 tilt{};
        std::optional<Intent> direction{};
        bool is_ignored = false;
    };

    struct HeldDirection {
        Intent intent = Intent::Up;
        int pad = 0;
        bool is_stick = false;

        bool operator==(const HeldDirection&) const = default;
    };

    std::optional<Intent> read_key(const KeyEvent& event);
    std::optional<Intent> read_button(const GamepadButtonEvent& event);
    std::optional<Intent> read_stick(int pad);
    Intent hold(const HeldDirection& direction);

    std::bitset<detail::Switches::COUNT> keys_down_;
    /// Those whose repeats count.
    std::bitset<detail::Switches::COUNT> keys_heeded_;
    std::array<Stick, MAX_GAMEPADS> sticks_;
    std::optional<HeldDirection> held_;
    /// Nothing in the frame of the push.
    std::optional<float> seconds_to_repeat_;
};

} // namespace keel::ui
