#pragma once

#include <keel/audio/audio.hpp>

#include <map>
#include <string>

namespace keel::settings {

/// The values of the game's own widgets, by id. Only those that the player has changed are here.
struct Extras {
    std::map<std::string, float> sliders{};
    std::map<std::string, bool> toggles{};
    /// By their untranslated text, which outlasts a change of their order.
    std::map<std::string, std::string> choices{};
    std::map<std::string, std::string> texts{};
};
KEEL_REFLECT(Extras, sliders, toggles, choices, texts)

struct Preferences {
    AudioVolumes volumes{};
    bool fullscreen = false;
    /// Zero, and the next two as they are, leave it to the game.
    IVec2 window_size{};
    float ui_scale = 0;
    std::string language{};
    Extras extras{};
};
KEEL_REFLECT(Preferences, volumes, fullscreen, window_size, ui_scale, language, extras)

} // namespace keel::settings
