#pragma once

#include <keel/input/gamepad.hpp>

#include <array>
#include <memory>
#include <optional>

namespace keel {

class Input;

/// The share of travel, from rest, that reads as zero. What is left is stretched to reach 1.
struct DeadZones {
    /// A circle, so that a stick does not snap to its axes.
    float stick = 0.2F;
    float trigger = 0.1F;
};
KEEL_REFLECT(keel::DeadZones, stick, trigger)

struct Rumble {
    /// The strengths, from 0 to 1, of the slow, heavy motor and the fast, light one.
    float low = 1;
    float high = 1;
    /// Real seconds, at most a minute. Zero stops the motors.
    float seconds = 0.2F;
};
KEEL_REFLECT(keel::Rumble, low, high, seconds)

/// A resource: the pads as devices, which any system may write to. What they report is in InputState.
class Gamepads {
public:
    /// When headless it opens no device, and every call still works.
    explicit Gamepads(bool headless = false);
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;
    ~Gamepads();

    /// Replaces the pad's last rumble. Does nothing for an empty slot or a pad with no motors.
    void rumble(int pad, const Rumble& rumble = {});
    void set_dead_zones(const DeadZones& zones);

    /// Moves what the pads have reported into `input`, and starts their motors. App does this, before it
    /// polls the window.
    void poll(Input& input);

private:
    class Devices;

    DeadZones dead_zones_;
    /// Kept for `poll`, since a system may run on any thread.
    std::array<std::optional<Rumble>, MAX_GAMEPADS> rumbles_;
    std::unique_ptr<Devices> devices_;
};

} // namespace keel
