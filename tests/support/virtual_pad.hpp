#pragma once

#include <SDL.h>

#include <utility>
#include <vector>

namespace support {

/// A device as SDL's virtual joystick driver presents it, plugged in for as long as it lives.
class VirtualPad {
public:
    explicit VirtualPad(const char* name = "Test pad") {
        SDL_VirtualJoystickDesc desc{};
        desc.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        desc.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        desc.naxes = SDL_CONTROLLER_AXIS_MAX;
        desc.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        desc.name = name;
        desc.userdata = this;
        desc.Rumble = [](void* self, Uint16 low, Uint16 high) {
            static_cast<VirtualPad*>(self)->motors.emplace_back(low, high);
            return 0;
        };
        joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;
    ~VirtualPad() {
        for (int device = 0; device < SDL_NumJoysticks(); ++device)
            if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(joystick_))
                SDL_JoystickDetachVirtual(device);
        SDL_JoystickClose(joystick_);
    }

    void hold(SDL_GameControllerButton button, bool is_down = true) {
        SDL_JoystickSetVirtualButton(joystick_, button, is_down ? SDL_PRESSED : SDL_RELEASED);
    }
    void tilt(SDL_GameControllerAxis axis, float share) {
        SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(share * SDL_JOYSTICK_AXIS_MAX));
    }

    std::vector<std::pair<int, int>> motors;

private:
    SDL_Joystick* joystick_;
};

} // namespace support
