// A widget is an entity with one of these components, under a Panel that is its Parent. All are presentation,
// so any system may change them. An `id` names a widget in events; left empty, the text serves.
#pragma once

#include <keel/core/math.hpp>
#include <keel/transform/hierarchy.hpp>

#include <string>
#include <variant>
#include <vector>

namespace keel {

enum class Flow { Column, Row };
KEEL_REFLECT_ENUM(keel::Flow, Column, Row)

/// Lines up its children. One that is inside no other panel is placed on the screen.
struct Panel {
    Flow flow = Flow::Column;
    /// This point of the panel lies on the same point of the screen: (0, 0) is top-left, (1, 1) bottom-right.
    Vec2 anchor{0.5F, 0.5F};
    /// From there, with y down. It scales as the theme's lengths do.
    Vec2 offset{};
    float min_width = 0;
    /// Without one it has no padding either.
    bool has_background = true;
    /// Among all that is in screen space.
    int layer = 100;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Panel, flow, anchor, offset, min_width, has_background, layer, visible)
KEEL_PRESENTATION(Panel)
KEEL_NEEDS(Panel, keel::setup_ui)

/// Makes an outermost Panel a menu: hidden until `Ui::open`, and then the only thing that takes input.
struct Menu {
    std::string id{};
    /// Holds `Pace::paused` while it is open.
    bool pauses = false;
    /// Whether Escape, or a pad's East or Start, closes it.
    bool can_dismiss = true;
    /// Darkens all that is behind it.
    bool dims = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Menu, id, pauses, can_dismiss, dims)
KEEL_PRESENTATION(Menu)
KEEL_NEEDS(Menu, keel::setup_ui, Panel)

struct Heading {
    std::string text{};
    std::string id{};
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Heading, text, id, visible)
KEEL_PRESENTATION(Heading)
KEEL_NEEDS(Heading, keel::setup_ui, Parent)

struct Caption {
    std::string text{};
    std::string id{};
    /// Zero breaks only at newlines.
    float wrap_width = 0;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Caption, text, id, wrap_width, visible)
KEEL_PRESENTATION(Caption)
KEEL_NEEDS(Caption, keel::setup_ui, Parent)

struct Button {
    std::string text{};
    std::string id{};
    bool enabled = true;
    bool visible = true;
    /// Shown at the right, with the text then at the left: a choice's current setting, say.
    std::string value{};

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Button, text, id, enabled, visible, value)
KEEL_PRESENTATION(Button)
KEEL_NEEDS(Button, keel::setup_ui, Parent)

/// From 0 to 1, its value is shown as a percentage.
struct Slider {
    std::string text{};
    std::string id{};
    float value = 0;
    float minimum = 0;
    float maximum = 1;
    /// With zero, the mouse sets any value and a key moves it by a twentieth of the range.
    float step = 0;
    bool enabled = true;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Slider, text, id, value, minimum, maximum, step, enabled, visible)
KEEL_PRESENTATION(Slider)
KEEL_NEEDS(Slider, keel::setup_ui, Parent)

struct Toggle {
    std::string text{};
    std::string id{};
    bool is_on = false;
    bool enabled = true;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Toggle, text, id, is_on, enabled, visible)
KEEL_PRESENTATION(Toggle)
KEEL_NEEDS(Toggle, keel::setup_ui, Parent)

/// A panel's children go by ascending index, then by entity id. Without this the index is 0.
struct WidgetOrder {
    int index = 0;
};
KEEL_REFLECT(keel::WidgetOrder, index)
KEEL_PRESENTATION(WidgetOrder)

using Widget = std::variant<Panel, Heading, Caption, Button, Slider, Toggle>;

/// A widget that is yet to be spawned. Any widget converts to one.
struct WidgetTree {
    template <std::convertible_to<Widget> Leaf>
    WidgetTree(Leaf leaf) : widget(std::move(leaf)) {}
    WidgetTree(const Panel& panel, std::vector<WidgetTree> inside);

    Widget widget;
    std::vector<WidgetTree> children;
};

/// Plain groups, with no background.
WidgetTree row(std::vector<WidgetTree> children);
WidgetTree column(std::vector<WidgetTree> children);

/// They return the outermost entity, whose despawning takes the rest. The entities are local, unless a tick
/// spawns them: then they come and go with its rollbacks.
Entity spawn_panel(Commands& commands, const Panel& panel, std::vector<WidgetTree> children);
Entity spawn_menu(Commands& commands, Menu menu, std::vector<WidgetTree> children, const Panel& panel = {});
Entity spawn_panel(World& world, const Panel& panel, std::vector<WidgetTree> children);
Entity spawn_menu(World& world, Menu menu, std::vector<WidgetTree> children, const Panel& panel = {});

} // namespace keel
