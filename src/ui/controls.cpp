#include "controls.hpp"

#include "look.hpp"

#include <keel/input/input.hpp>

#include <algorithm>

namespace keel::ui {
namespace {

constexpr float KEY_STEPS = 20;

template <class Control>
Control* enabled_control(World& world, Entity entity) {
    auto* control = world.get<Control>(entity);
    return control && control->enabled ? control : nullptr;
}

/// Snaps to whole steps from the minimum, so that errors never add up.
void slide_to(World& world, Entity entity, Slider& slider, float value, float step) {
    if (value < slider.maximum && step > 0)
        value = slider.minimum + std::round((value - slider.minimum) / step) * step;
    value = clamp(value, slider.minimum, slider.maximum);
    if (std::exchange(slider.value, value) != value)
        announce(world, {SliderChanged{id_of(slider), entity, value}});
}

std::vector<const Node*> usable_nodes(const Sheet& menu) {
    std::vector<const Node*> usable;
    for (const Node& node : menu.nodes)
        if (node.is_usable()) usable.push_back(&node);
    return usable;
}

Entity next_in_order(const Sheet& menu, Entity from, std::ptrdiff_t step) {
    const std::vector<const Node*> usable = usable_nodes(menu);
    const std::ptrdiff_t index = std::ranges::find(usable, from, &Node::entity) - usable.begin();
    return usable[static_cast<std::size_t>((index + step + std::ssize(usable)) % std::ssize(usable))]->entity;
}

/// The nearest control along `axis` that lines up with `from`. Past the last one, the search comes round.
Entity next_towards(const Sheet& menu, const Node& from, int axis, float sign) {
    const float lap = menu.nodes.front().rect.size[axis];
    Entity best = from.entity;
    float least = INFINITY;
    for (const Node& node : menu.nodes) {
        if (!node.is_usable()) continue;
        const Vec2 apart = node.rect.center() - from.rect.center();
        const Vec2 clear = glm::abs(apart) - (node.rect.size + from.rect.size) / 2.0F;
        const bool is_level = clear[1 - axis] < 0;
        if (clear[axis] < -0.5F || (axis == 0 && !is_level)) continue;
        const float ahead = apart[axis] * sign;
        // Whole pixels, so that equals go by their order rather than by rounding.
        const float cost = std::round((ahead > 0 ? ahead : ahead + lap) +
                                      std::max(clear[1 - axis], 0.0F) / 8 + (is_level ? 0.0F : 1.0F));
        if (cost >= least) continue;
        least = cost;
        best = node.entity;
    }
    return best;
}

Entity go_sideways(World& world, const Sheet& menu, const Node& from, float sign) {
    auto* slider = enabled_control<Slider>(world, from.entity);
    if (!slider) return next_towards(menu, from, 0, sign);
    const float step = slider->step > 0 ? slider->step : (slider->maximum - slider->minimum) / KEY_STEPS;
    slide_to(world, from.entity, *slider, slider->value + sign * step, step);
    return from.entity;
}

} // namespace

void announce(World& world, const UiMessage& message) {
    std::visit([&](const auto& event) { world.emit(event); }, message.event);
    world.resource<Input>().inject(message);
}

void activate(World& world, Entity entity) {
    if (const auto* button = enabled_control<Button>(world, entity)) {
        announce(world, {ButtonPressed{id_of(*button), entity}});
    } else if (auto* toggle = enabled_control<Toggle>(world, entity)) {
        toggle->is_on = !toggle->is_on;
        announce(world, {ToggleChanged{id_of(*toggle), entity, toggle->is_on}});
    }
}

void drag(World& world, const Node& node, float x, const UiTheme& theme) {
    auto* slider = enabled_control<Slider>(world, node.entity);
    if (!slider) return;
    const Rect track = track_in(node.rect, theme);
    const float share = (x - track.position.x) / std::max(track.size.x, 1.0F);
    slide_to(world, node.entity, *slider, glm::mix(slider->minimum, slider->maximum, share), slider->step);
}

Entity follow(World& world, const Sheet& menu, Entity focused, Intent intent) {
    const Node* node = menu.find(focused);
    if (!node) return focused;
    switch (intent) {
    case Intent::Up: return next_towards(menu, *node, 1, -1);
    case Intent::Down: return next_towards(menu, *node, 1, 1);
    case Intent::Left: return go_sideways(world, menu, *node, -1);
    case Intent::Right: return go_sideways(world, menu, *node, 1);
    case Intent::Next: return next_in_order(menu, focused, 1);
    case Intent::Previous: return next_in_order(menu, focused, -1);
    case Intent::Accept: activate(world, focused); return focused;
    default: return focused;
    }
}

Entity valid_focus(const Sheet& menu, Entity wanted) {
    if (const Node* node = menu.find(wanted); node && node->is_usable()) return wanted;
    const auto first = std::ranges::find_if(menu.nodes, &Node::is_usable);
    return first == menu.nodes.end() ? NULL_ENTITY : first->entity;
}

} // namespace keel::ui
