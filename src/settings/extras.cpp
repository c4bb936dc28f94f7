#include "extras.hpp"

#include "ui/announce.hpp"

#include <keel/translation/phrases.hpp>
#include <keel/ui/widgets.hpp>

#include <algorithm>

namespace keel::settings {
namespace {

bool is_inside(const World& world, Entity widget, Entity panel) {
    const auto* parent = world.get<Parent>(widget);
    return parent && (parent->entity == panel || is_inside(world, parent->entity, panel));
}

/// `restore` takes the widget's entity, id and component, and what was saved for it.
template <class Kind>
void for_each_saved(World& world, Entity panel, const auto& saved, auto restore) {
    for (auto [entity, widget] : world.query<Entity, Kind>()) {
        const auto found = saved.find(source_text(widget.id.empty() ? widget.text : widget.id));
        if (found != saved.end() && is_inside(world, entity, panel))
            restore(entity, found->first, widget, found->second);
    }
}

} // namespace

void restore_extras(World& world, Entity panel, const Extras& saved) {
    using Id = const std::string&;
    for_each_saved<Slider>(world, panel, saved.sliders,
                           [&](Entity entity, Id id, Slider& slider, float value) {
                               slider.value = std::fmin(std::fmax(value, slider.minimum), slider.maximum);
                               ui::announce_restored(world, SliderChanged{id, entity, slider.value});
                           });
    for_each_saved<Toggle>(world, panel, saved.toggles,
                           [&](Entity entity, Id id, Toggle& toggle, bool is_on) {
                               toggle.is_on = is_on;
                               ui::announce_restored(world, ToggleChanged{id, entity, is_on});
                           });
    for_each_saved<DropDown>(
        world, panel, saved.choices, [&](Entity entity, Id id, DropDown& drop_down, Id text) {
            const auto found = std::ranges::find_if(drop_down.choices,
                                                    [&](Id choice) { return source_text(choice) == text; });
            if (found == drop_down.choices.end()) return;
            drop_down.selected = static_cast<int>(found - drop_down.choices.begin());
            ui::announce_restored(world, ChoiceChanged{id, entity, drop_down.selected});
        });
    for_each_saved<TextField>(world, panel, saved.texts,
                              [&](Entity entity, Id id, TextField& field, Id text) {
                                  field.value = text;
                                  ui::announce_restored(world, TextChanged{id, entity, text});
                              });
}

bool hear_extras(const World& world, Entity panel, Extras& saved) {
    bool has_changed = false;
    const auto note = [&](auto& values, const auto& event, const auto& value) {
        if (!is_inside(world, event.entity, panel)) return;
        const auto [known, is_new] = values.try_emplace(event.id, value);
        has_changed |= is_new || std::exchange(known->second, value) != value;
    };
    for (const SliderChanged& slide : world.read_events<SliderChanged>())
        note(saved.sliders, slide, slide.value);
    for (const ToggleChanged& toggle : world.read_events<ToggleChanged>())
        note(saved.toggles, toggle, toggle.is_on);
    for (const TextChanged& text : world.read_events<TextChanged>()) note(saved.texts, text, text.value);
    for (const ChoiceChanged& choice : world.read_events<ChoiceChanged>()) {
        const auto* drop_down = world.get<DropDown>(choice.entity);
        if (drop_down && choice.selected >= 0 && choice.selected < std::ssize(drop_down->choices))
            note(saved.choices, choice,
                 source_text(drop_down->choices[static_cast<std::size_t>(choice.selected)]));
    }
    return has_changed;
}

} // namespace keel::settings
