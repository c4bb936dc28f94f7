#include "controls_page.hpp"
#include "display_options.hpp"
#include "extras.hpp"
#include "scene/not_in_scenes.hpp"

#include <keel/platform/user_file.hpp>
#include <keel/translation/phrases.hpp>

namespace keel {
namespace {

using settings::Preferences;

constexpr std::string_view OPEN_CONTROLS = "keel open controls";
constexpr std::string_view EXTRAS = "keel extras";

struct VolumeSlider {
    const char* id;
    float AudioVolumes::* volume;
};

constexpr std::array<VolumeSlider, 3> VOLUME_SLIDERS{{{"keel master", &AudioVolumes::master},
                                                      {"keel music", &AudioVolumes::music},
                                                      {"keel effects", &AudioVolumes::effects}}};

struct SettingsMenu {
    SettingsMenu(World& world, const SettingsMenuOptions& options, const Preferences& defaults)
        : saved(world, options.file, defaults), chosen(*saved), display(world, chosen) {}

    Saved<Preferences> saved;
    Preferences chosen;
    settings::DisplayOptions display;
    std::optional<settings::ControlsPage> controls{};
    /// The panel of the game's own widgets, from the first frame on.
    Entity extras{};
    bool has_unsaved_change = false;
};

void spawn_settings_page(World& world, const SettingsMenuOptions& options) {
    std::vector<WidgetTree> rows = settings::DisplayOptions::widgets();
#ifndef KEEL_NO_AUDIO
    const std::array texts{tr("Volume"), tr("Music"), tr("Effects")};
    for (std::size_t index = texts.size(); index-- > 0;)
        rows.insert(rows.begin(),
                    Slider{.text = texts[index], .id = VOLUME_SLIDERS[index].id, .step = 0.05F});
#endif
    rows.emplace_back(
        Panel{.has_background = false, .visible = !options.extras.empty(), .id = std::string(EXTRAS)},
        options.extras);
    const Entity menu = spawn_menu(world, {.id = std::string(SETTINGS_MENU)},
                                   {Heading{tr("Settings"), "keel settings heading"},
                                    with(column(std::move(rows)), Sizing{.grow = 1}),
                                    row({Button{.text = tr("Controls"),
                                                .id = std::string(OPEN_CONTROLS),
                                                .visible = !options.actions.empty()},
                                         Button{tr("Back"), std::string(settings::BACK)}})});
    world.add_component(menu, detail::NotInScenes{});
}

void obey_settings(World& world, SettingsMenu& menu, AudioVolumes& volumes, Ui& ui) {
    menu.has_unsaved_change |= menu.display.obey(world, menu.chosen);
    menu.has_unsaved_change |= settings::hear_extras(world, menu.extras, menu.chosen.extras);
    for (const SliderChanged& slide : world.read_events<SliderChanged>()) {
        for (const VolumeSlider& slider : VOLUME_SLIDERS) {
            if (slide.id != slider.id) continue;
            volumes.*slider.volume = slide.value;
            menu.has_unsaved_change = true;
        }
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
void show_volumes(World& world, const AudioVolumes& volumes) {
    for (auto [widget] : world.query<Slider>()) {
        for (const VolumeSlider& slider : VOLUME_SLIDERS)
            if (widget.id == slider.id)
                widget.value = std::fmin(std::fmax(volumes.*slider.volume, 0.0F), 1.0F);
    }
}

void find_extras(World& world, SettingsMenu& menu) {
    for (const auto [entity, panel] : world.query<Entity, const Panel>())
        if (panel.id == EXTRAS) menu.extras = entity;
    if (menu.extras) settings::restore_extras(world, menu.extras, menu.chosen.extras);
}

void run_settings_menu(World& world, SettingsMenu& menu, AudioVolumes& volumes, const Window& window,
                       Ui& ui) {
    if (!menu.extras) find_extras(world, menu);
    obey_settings(world, menu, volumes, ui);
    show_volumes(world, volumes);
    menu.display.show(world);
    if (ui.is_open(settings::CONTROLS_MENU))
        menu.controls->show(world, world.resource<Rebinder>());
    else if (menu.controls)
        menu.controls->stop_waiting(world);
    // A drag changes a slider in every frame, and each save waits for the disk.
    if (ui.held() || !std::exchange(menu.has_unsaved_change, false)) return;
    menu.chosen.volumes = volumes;
    menu.chosen.fullscreen = window.is_fullscreen();
    menu.saved.set(menu.chosen);
}

} // namespace

void setup_settings_menu(World& world, const SettingsMenuOptions& options) {
    if (world.has_resource<SettingsMenu>()) return;
    setup_ui(world);
    auto& volumes = world.ensure_resource<AudioVolumes>();
    const Preferences defaults{.volumes = volumes, .fullscreen = world.resource<Window>().is_fullscreen()};
    auto& menu = world.ensure_resource<SettingsMenu>(world, options, defaults);
    volumes = menu.chosen.volumes;

    spawn_settings_page(world, options);
    if (!options.actions.empty()) menu.controls.emplace(world, options.actions);
    world.system(places::SETTINGS_MENU, run_settings_menu);
}

} // namespace keel
