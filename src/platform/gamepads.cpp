#include "core/effects.hpp"
#include "input/pad_slot.hpp"

#include <keel/core/log.hpp>
#include <keel/input/input.hpp>
#include <keel/platform/gamepads.hpp>

#include <SDL.h>

#include <algorithm>
#include <bitset>
#include <utility>

namespace keel {
namespace {

static_assert(static_cast<int>(GamepadButton::Start) == SDL_CONTROLLER_BUTTON_START &&
              static_cast<int>(GamepadButton::Touchpad) == SDL_CONTROLLER_BUTTON_TOUCHPAD &&
              static_cast<int>(GamepadAxis::RightTrigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

constexpr float LONGEST_RUMBLE = 60;

using Axes = std::array<float, GAMEPAD_AXES>;

float past_dead_zone(float travel, float zone) {
    return std::clamp((travel - zone) / (1 - zone), 0.0F, 1.0F);
}

Axes read_axes(SDL_GameController* controller, const DeadZones& zones) {
    const auto raw = [&](SDL_GameControllerAxis axis) {
        return static_cast<float>(SDL_GameControllerGetAxis(controller, axis)) / SDL_JOYSTICK_AXIS_MAX;
    };
    const auto stick = [&](SDL_GameControllerAxis x, SDL_GameControllerAxis y) {
        const Vec2 tilt{raw(x), -raw(y)};
        const float travel = glm::length(tilt);
        return travel > zones.stick ? tilt / travel * past_dead_zone(travel, zones.stick) : Vec2{};
    };
    const Vec2 left = stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    const Vec2 right = stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    return {left.x,
            left.y,
            right.x,
            right.y,
            past_dead_zone(raw(SDL_CONTROLLER_AXIS_TRIGGERLEFT), zones.trigger),
            past_dead_zone(raw(SDL_CONTROLLER_AXIS_TRIGGERRIGHT), zones.trigger)};
}

/// SDL counts these, so each Gamepads holds its own.
class ControllerSubsystem {
public:
    ControllerSubsystem() {
        // Otherwise the window's event loop would read the pads too, and throw their events away.
        SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0");
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
        // Otherwise SDL drops some of a stick's motion while the window lacks the focus, and may go on
        // believing that it is held. Keel keeps that input from the game itself.
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
            throw Error(fmt::format("gamepads will not work: {}", SDL_GetError()));
    }
    ControllerSubsystem(const ControllerSubsystem&) = delete;
    ControllerSubsystem& operator=(const ControllerSubsystem&) = delete;
    ~ControllerSubsystem() { SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER); }
};

/// How a pad stands, as far as the inbox has been told.
struct PadReport {
    Axes axes{};
    std::bitset<SDL_CONTROLLER_BUTTON_MAX> buttons{};
};

bool is_loss_of_focus(const DeviceEvent& event) {
    const auto* focus = std::get_if<WindowFocusEvent>(&event);
    return focus && !focus->has_focus;
}

struct PadSlot {
    std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> controller{
        nullptr, SDL_GameControllerClose};
    /// Outlasts the pad, so that it gets this slot back.
    std::string name;
    PadReport reported{};
};

} // namespace

class Gamepads::Devices {
public:
    void poll(Input& input, const DeadZones& zones) {
        // The inbox has let go of everything then.
        if (std::ranges::any_of(input.frame_events(), is_loss_of_focus))
            for (PadSlot& slot : slots_) slot.reported = {};
        SDL_GameControllerUpdate();
        const bool was_plugged = read_events(input);
        if (std::exchange(is_first_poll_, false) || was_plugged) fill_slots(input);
        for (int pad = 0; pad < MAX_GAMEPADS; ++pad) report_axes(pad, input, zones);
    }

    void rumble(int pad, const Rumble& rumble) {
        SDL_GameController* controller = slots_[slot_of(pad)].controller.get();
        if (!controller) return;
        const auto milliseconds = static_cast<Uint32>(std::ceil(rumble.seconds * 1000));
        // To SDL no duration means for ever.
        const auto strength = [&](float share) {
            return static_cast<Uint16>(milliseconds == 0 ? 0 : std::clamp(share, 0.0F, 1.0F) * 0xFFFF);
        };
        SDL_GameControllerRumble(controller, strength(rumble.low), strength(rumble.high), milliseconds);
    }

private:
    std::optional<int> pad_of(SDL_JoystickID id) const {
        const SDL_GameController* controller = SDL_GameControllerFromInstanceID(id);
        for (int pad = 0; controller && pad < MAX_GAMEPADS; ++pad)
            if (slots_[slot_of(pad)].controller.get() == controller) return pad;
        return std::nullopt;
    }

    /// True if a pad came or went.
    bool read_events(Input& input) {
        bool was_plugged = false;
        for (SDL_Event event;
             SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_JOYAXISMOTION, SDL_CONTROLLERSENSORUPDATE) > 0;) {
            if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
                report_button(event.cbutton, input);
            } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
                was_plugged = true;
                if (const std::optional<int> pad = pad_of(event.cdevice.which)) {
                    PadSlot& slot = slots_[slot_of(*pad)];
                    slot.controller.reset();
                    slot.reported = {};
                    input.inject(GamepadConnectionEvent{*pad, false, slot.name});
                }
            } else if (event.type == SDL_CONTROLLERDEVICEADDED) {
                was_plugged = true;
            }
        }
        return was_plugged;
    }

    void fill_slots(Input& input) {
        for (int device = 0; device < SDL_NumJoysticks(); ++device) {
            if (!SDL_IsGameController(device) || pad_of(SDL_JoystickGetDeviceInstanceID(device))) continue;
            const char* given_name = SDL_GameControllerNameForIndex(device);
            const std::string name = given_name ? given_name : "Gamepad";
            const auto slot = std::ranges::min_element(slots_, {}, [&](const PadSlot& candidate) {
                return std::pair(candidate.controller != nullptr, candidate.name != name);
            });
            if (slot->controller) return;
            slot->controller.reset(SDL_GameControllerOpen(device));
            if (!slot->controller) {
                log_warning(fmt::format("cannot open the gamepad {}: {}", name, SDL_GetError()));
                continue;
            }
            slot->name = name;
            const auto pad = static_cast<int>(slot - slots_.begin());
            SDL_GameControllerSetPlayerIndex(slot->controller.get(), pad);
            input.inject(GamepadConnectionEvent{pad, true, name});
        }
    }

    void report_button(const SDL_ControllerButtonEvent& event, Input& input) {
        const std::optional<int> pad = pad_of(event.which);
        if (!pad || !input.has_focus() || event.button >= SDL_CONTROLLER_BUTTON_MAX) return;
        auto& held = slots_[slot_of(*pad)].reported.buttons;
        const bool is_down = event.state == SDL_PRESSED;
        if (held[event.button] == is_down) return;
        held[event.button] = is_down;
        input.inject(GamepadButtonEvent{*pad, static_cast<GamepadButton>(event.button),
                                        is_down ? Action::Press : Action::Release});
    }

    /// Read rather than taken from events, because a round dead zone needs both of a stick's axes at once.
    void report_axes(int pad, Input& input, const DeadZones& zones) {
        PadSlot& slot = slots_[slot_of(pad)];
        if (!slot.controller || !input.has_focus()) return;
        const Axes axes = read_axes(slot.controller.get(), zones);
        for (std::size_t axis = 0; axis < GAMEPAD_AXES; ++axis) {
            if (axes[axis] != slot.reported.axes[axis])
                input.inject(GamepadAxisEvent{pad, static_cast<GamepadAxis>(axis), axes[axis]});
        }
        slot.reported.axes = axes;
    }

    ControllerSubsystem subsystem_;
    std::array<PadSlot, MAX_GAMEPADS> slots_;
    bool is_first_poll_ = true;
};

Gamepads::Gamepads(bool headless) {
    if (headless) return;
    try {
        devices_ = std::make_unique<Devices>();
    } catch (const Error& error) {
        log_warning(error.what());
    }
}

Gamepads::~Gamepads() = default;

void Gamepads::rumble(int pad, const Rumble& rumble) {
    if (std::isnan(rumble.low) || std::isnan(rumble.high)) throw Error("a rumble's strength is not a number");
    if (!(rumble.seconds >= 0 && rumble.seconds <= LONGEST_RUMBLE))
        throw Error(
            fmt::format("a rumble lasts from 0 to {} seconds, not {}", LONGEST_RUMBLE, rumble.seconds));
    if (const std::size_t slot = slot_of(pad); detail::is_new_effect("rumble", slot)) rumbles_[slot] = rumble;
}

void Gamepads::set_dead_zones(const DeadZones& zones) {
    for (const float zone : {zones.stick, zones.trigger})
        if (!(zone >= 0 && zone < 1))
            throw Error(fmt::format("a dead zone is from 0 to below 1, not {}", zone));
    dead_zones_ = zones;
}

void Gamepads::poll(Input& input) {
    if (!devices_) return;
    for (int pad = 0; pad < MAX_GAMEPADS; ++pad)
        if (const auto rumble = std::exchange(rumbles_[slot_of(pad)], {})) devices_->rumble(pad, *rumble);
    devices_->poll(input, dead_zones_);
}

} // namespace keel
