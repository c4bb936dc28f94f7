#include "display_options.hpp"

#include <keel/translation/translations.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::settings {
namespace {

constexpr const char* FULL_SCREEN = "keel full screen";
constexpr const char* WINDOW_SIZE = "keel window size";
constexpr const char* UI_SCALE = "keel ui scale";
constexpr const char* LANGUAGE = "keel language";

constexpr std::array SCALES{0.75F, 1.0F, 1.25F, 1.5F, 2.0F};
constexpr std::array SIZE_FACTORS{0.5F, 0.75F, 1.0F, 1.25F, 1.5F, 2.0F, 3.0F, 4.0F};
constexpr IVec2 SMALLEST_WINDOW{320, 180};
/// For a display that does not say.
constexpr IVec2 USUAL_DISPLAY{1920, 1200};

bool suits_display(IVec2 size, const Window& window) {
    const IVec2 display = window.display_size() == IVec2{} ? USUAL_DISPLAY : window.display_size();
    return glm::clamp(size, glm::min(SMALLEST_WINDOW, display), display) == size;
}

const auto* chosen_of(const auto& items, const ChoiceChanged& choice, std::string_view id) {
    const bool is_there = choice.id == id && choice.selected >= 0 && choice.selected < std::ssize(items);
    return is_there ? &items[static_cast<std::size_t>(choice.selected)] : nullptr;
}

} // namespace

DisplayOptions::DisplayOptions(World& world, const Preferences& saved)
    : first_size_(world.resource<Window>().size()), waiting_language_(saved.language) {
    auto& window = world.resource<Window>();
    if (window.can_resize() && suits_display(saved.window_size, window)) window.set_size(saved.window_size);
    if (saved.fullscreen != window.is_fullscreen()) window.set_fullscreen(saved.fullscreen);
    if (saved.ui_scale > 0)
        world.resource<Ui>().set_scale(clamp(saved.ui_scale, SCALES.front(), SCALES.back()));
    apply_language(world);
}

std::vector<WidgetTree> DisplayOptions::widgets() {
    DropDown scales{tr("Interface size"), UI_SCALE};
    for (const float scale : SCALES) scales.choices.push_back(fmt::format("{:.0f}%", scale * 100));
    return {Toggle{tr("Full screen"), FULL_SCREEN}, DropDown{tr("Window size"), WINDOW_SIZE},
            std::move(scales), DropDown{tr("Language"), LANGUAGE}};
}

void DisplayOptions::apply_language(World& world) {
    auto* translations = waiting_language_.empty() ? nullptr : world.get_resource<Translations>();
    if (translations) translations->set_language(std::exchange(waiting_language_, {}));
}

bool DisplayOptions::obey(World& world, Preferences& chosen) {
    apply_language(world);
    auto& window = world.resource<Window>();
    bool has_changed = false;
    for (const ToggleChanged& toggle : world.read_events<ToggleChanged>()) {
        if (toggle.id != FULL_SCREEN) continue;
        window.set_fullscreen(toggle.is_on);
        has_changed = true;
    }
    auto* translations = world.get_resource<Translations>();
    for (const ChoiceChanged& choice : world.read_events<ChoiceChanged>()) {
        const IVec2* size = chosen_of(sizes_, choice, WINDOW_SIZE);
        const float* scale = chosen_of(SCALES, choice, UI_SCALE);
        const Language* language =
            translations ? chosen_of(translations->languages(), choice, LANGUAGE) : nullptr;
        if (size) window.set_size(chosen.window_size = *size);
        if (scale) world.resource<Ui>().set_scale(chosen.ui_scale = *scale);
        if (language) translations->set_language(chosen.language = language->code);
        has_changed |= size || scale || language;
    }
    return has_changed;
}

void DisplayOptions::show_sizes(DropDown& widget, const Window& window) {
    widget.visible = window.can_resize();
    widget.enabled = !window.is_fullscreen();
    if (std::ranges::count(sizes_, window.size()) == 0) {
        sizes_ = {window.size()};
        for (const float factor : SIZE_FACTORS) {
            const IVec2 size = glm::round(Vec2(first_size_) * factor);
            if (size != window.size() && (size == first_size_ || suits_display(size, window)))
                sizes_.push_back(size);
        }
        std::ranges::sort(sizes_, {}, [](IVec2 size) { return std::pair(size.x, size.y); });
        widget.choices.clear();
        // The mark keeps the width first in a right-to-left language.
        for (const IVec2 size : sizes_)
            widget.choices.push_back(fmt::format("\u200E{} × {}", size.x, size.y));
    }
    widget.selected = static_cast<int>(std::ranges::find(sizes_, window.size()) - sizes_.begin());
}

void DisplayOptions::show(World& world) {
    const auto& window = world.resource<Window>();
    const auto* translations = world.get_resource<Translations>();
    for (auto [toggle] : world.query<Toggle>())
        if (toggle.id == FULL_SCREEN) toggle.is_on = window.is_fullscreen();
    for (auto [widget] : world.query<DropDown>()) {
        if (widget.id == WINDOW_SIZE) show_sizes(widget, window);
        if (widget.id == UI_SCALE) {
            const auto distance_of = [now = world.resource<Ui>().scale()](float scale) {
                return std::abs(scale - now);
            };
            widget.selected =
                static_cast<int>(std::ranges::min_element(SCALES, {}, distance_of) - SCALES.begin());
        }
        if (widget.id != LANGUAGE) continue;
        widget.visible = translations && translations->languages().size() > 1;
        if (!widget.visible) continue;
        const std::vector<Language>& languages = translations->languages();
        widget.choices.resize(languages.size());
        std::ranges::transform(languages, widget.choices.begin(), &Language::name);
        widget.selected = static_cast<int>(
            std::ranges::find(languages, translations->language(), &Language::code) - languages.begin());
    }
}

} // namespace keel::settings
