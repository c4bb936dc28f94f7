#include "controls_page.hpp"
#include "scene/not_in_scenes.hpp"

#include <keel/audio/audio.hpp>
#include <keel/platform/user_file.hpp>
#include <keel/platform/window.hpp>

namespace keel {
namespace {

constexpr std::string_view FULL_SCREEN = "keel full screen";
constexpr std::string_view OPEN_CONTROLS = "keel open controls";

struct VolumeSlider {
    const char* text;
    const char* id;
    float AudioVolumes::* volume;
};

constexpr std::array<VolumeSlider, 3> VOLUME_SLIDERS{{{"Volume", "keel master", &AudioVolumes::master},
                                                      {"Music", "keel music", &AudioVolumes::music},
                                                      {"Effects", "keel effects", &AudioVolumes::effects}}};

struct Preferences {
    AudioVolumes volumes{};
    bool fullscreen = false;
};
KEEL_REFLECT(Preferences, volumes, fullscreen)

struct SettingsMenu {
    Saved<Preferences> saved;
    std::optional<settings::ControlsPage> controls{};
    bool has_unsaved_change = false;
};

void spawn_settings_page(World& world, const SettingsMenuOptions& options) {
    std::vector<WidgetTree> widgets{Heading{"Settings", "keel settings heading"}};
#ifndef KEEL_NO_AUDIO
    for (const VolumeSlider& slider : VOLUME_SLIDERS)
        widgets.emplace_back(Slider{.text = slider.text, .id = slider.id, .step = 0.05F});
#endif
    widgets.emplace_back(Toggle{"Full screen", std::string(FULL_SCREEN)});
    widgets.insert(widgets.end(), options.extras.begin(), options.extras.end());
    widgets.push_back(row(
        {Button{.text = "Controls", .id = std::string(OPEN_CONTROLS), .visible = !options.actions.empty()},
         Button{"Back", std::string(settings::BACK)}}));
    world.add_component(spawn_menu(world, {.id = std::string(SETTINGS_MENU)}, std::move(widgets)),
                        detail::NotInScenes{});
}

void obey_settings(World& world, SettingsMenu& menu, AudioVolumes& volumes, Window& window, Ui& ui) {
    for (const SliderChanged& slide : world.read_events<SliderChanged>()) {
        for (const VolumeSlider& slider : VOLUME_SLIDERS) {
            if (slide.id != slider.id) continue;
            volumes.*slider.volume = slide.value;
            menu.has_unsaved_change = true;
        }
    }
    for (const ToggleChanged& toggle : world.read_events<ToggleChanged>()) {
        if (toggle.id != FULL_SCREEN) continue;
        window.set_fullscreen(toggle.is_on);
        menu.has_unsaved_change = true;
    }
    for (const ButtonPressed& press : world.read_events<ButtonPressed>()) {
        if (press.id == settings::BACK) {
            // The frame's later presses were made on this page too, and must not close the one below.
            ui.close();
            return;
        }
        if (press.id == OPEN_CONTROLS) ui.open(settings::CONTROLS_MENU);
        if (ui.is_open(settings::CONTROLS_MENU)) menu.controls->obey(press, world.resource<Rebinder>());
    }
}

/// The game may change these too, so the widgets follow the truth.
void show_settings(World& world, const AudioVolumes& volumes, const Window& window) {
    for (auto [widget] : world.query<Slider>()) {
        for (const VolumeSlider& slider : VOLUME_SLIDERS)
            if (widget.id == slider.id)
                widget.value = std::fmin(std::fmax(volumes.*slider.volume, 0.0F), 1.0F);
    }
    for (auto [toggle] : world.query<Toggle>())
        if (toggle.id == FULL_SCREEN) toggle.is_on = window.is_fullscreen();
}

void run_settings_menu(World& world, SettingsMenu& menu, AudioVolumes& volumes, Window& window, Ui& ui,
                       const InputState& input) {
    obey_settings(world, menu, volumes, window, ui);
    show_settings(world, volumes, window);
    if (ui.is_open(settings::CONTROLS_MENU))
        menu.controls->show(world, world.resource<Rebinder>());
    else if (menu.controls)
        menu.controls->stop_waiting(world);
    // A drag changes a slider in every frame, and each save waits for the disk.
    if (!input.is_mouse_down(MouseButton::Left) && std::exchange(menu.has_unsaved_change, false))
        menu.saved.set({volumes, window.is_fullscreen()});
}

} // namespace

void setup_settings_menu(World& world, const SettingsMenuOptions& options) {
    if (world.has_resource<SettingsMenu>()) return;
    setup_ui(world);
    auto& volumes = world.ensure_resource<AudioVolumes>();
    auto& window = world.resource<Window>();
    SettingsMenu& menu = world.insert_resource(
        SettingsMenu{{world, options.file, {.volumes = volumes, .fullscreen = window.is_fullscreen()}}});
    volumes = menu.saved->volumes;
    if (menu.saved->fullscreen != window.is_fullscreen()) window.set_fullscreen(menu.saved->fullscreen);

    spawn_settings_page(world, options);
    if (!options.actions.empty()) menu.controls.emplace(world, options.actions);
    world.system(places::SETTINGS_MENU, run_settings_menu);
}

} // namespace keel
