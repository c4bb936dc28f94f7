// A widget is an entity with one of these components, under a Panel that is its Parent. All are presentation,
// so any system may change them. An `id` names a widget in events; left empty, the untranslated text
// serves.
#pragma once

#include <keel/core/math.hpp>
#include <keel/text/icon.hpp>
#include <keel/text/text_label.hpp>
#include <keel/transform/hierarchy.hpp>

#include <string>
#include <vector>

namespace keel {

enum class Flow {
    Column,
    Row,
    Grid,
    /// A row that goes on in the next line when it is full.
    Wrap,
    /// Each child lies over the one before.
    Stack,
};
KEEL_REFLECT_ENUM(keel::Flow, Column, Row, Grid, Wrap, Stack)

/// Start is the top, or the side on which the language's lines begin.
enum class Alignment { Auto, Start, Center, End, Fill };
KEEL_REFLECT_ENUM(keel::Alignment, Auto, Start, Center, End, Fill)

/// Lines up its children, and scrolls if they do not fit. One that is inside no other panel is placed on the
/// screen.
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
    std::string id{};
    /// Of a grid.
    int columns = 2;
    /// Across the flow, or within a grid's cells. Auto fills the width, and centres in the height.
    Alignment align = Alignment::Auto;
    /// Along the flow. Auto shares out spare width, and leaves spare height at the bottom.
    Alignment justify = Alignment::Auto;
    /// Whether an outermost panel, with its anchor, is mirrored for a right-to-left language.
    bool mirrors = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Panel, flow, anchor, offset, min_width, has_background, layer, visible, id, columns, align,
             justify, mirrors)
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
    /// Without this, the mouse still works the panels around it, as a hotbar beside an inventory needs.
    bool is_exclusive = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Menu, id, pauses, can_dismiss, dims, is_exclusive)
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
    /// With zero, it wraps where it lacks room, and at 45 ems.
    float wrap_width = 0;
    bool visible = true;
    bool is_markup = false;
    /// Left and right change places in a right-to-left language.
    TextAlign align = TextAlign::Center;
    /// What does not fit ends in an ellipsis. Zero is no limit.
    int max_lines = 0;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Caption, text, id, wrap_width, visible, is_markup, align, max_lines)
KEEL_PRESENTATION(Caption)
KEEL_NEEDS(Caption, keel::setup_ui, Parent)

struct Button {
    std::string text{};
    std::string id{};
    bool enabled = true;
    bool visible = true;
    /// Shown at the right, with the text then at the left: a choice's current setting, say. With no text, it
    /// is shown in a corner, as an inventory shows a count.
    std::string value{};
    /// Before the text. With no text it fills the button, which is then square.
    Icon icon{};

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Button, text, id, enabled, visible, value, icon)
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

/// It keeps its proportions, and is as large as its texels unless it has a Sizing.
struct Picture {
    Icon icon{};
    std::string id{};
    Color color{};
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Picture, icon, id, color, visible)
KEEL_PRESENTATION(Picture)
KEEL_NEEDS(Picture, keel::setup_ui, Parent)

struct ProgressBar {
    /// Written on the bar, which is thin without it.
    std::string text{};
    std::string id{};
    float value = 0;
    float maximum = 1;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::ProgressBar, text, id, value, maximum, visible)
KEEL_PRESENTATION(ProgressBar)
KEEL_NEEDS(ProgressBar, keel::setup_ui, Parent)

struct DropDown {
    std::string text{};
    std::string id{};
    std::vector<std::string> choices{};
    int selected = 0;
    bool enabled = true;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::DropDown, text, id, choices, selected, enabled, visible)
KEEL_PRESENTATION(DropDown)
KEEL_NEEDS(DropDown, keel::setup_ui, Parent)

/// A bar of tabs. If the widget after it is a Stack, only the selected one of its children shows.
struct Tabs {
    std::string id{};
    std::vector<std::string> titles{};
    int selected = 0;
    bool enabled = true;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::Tabs, id, titles, selected, enabled, visible)
KEEL_PRESENTATION(Tabs)
KEEL_NEEDS(Tabs, keel::setup_ui, Parent)

struct ListRow {
    std::string text{};
    /// At the right.
    std::string value{};
    Icon icon{};
    std::string tooltip{};
    bool enabled = true;
};
KEEL_REFLECT(keel::ListRow, text, value, icon, tooltip, enabled)

/// Only the rows in view are ever read, so there may be any number.
struct ListBox {
    std::string id{};
    std::vector<ListRow> rows{};
    /// The row that the player last clicked or moved to, or -1.
    int selected = -1;
    /// Its height.
    int shown_rows = 6;
    /// For the rows' texts, values and tooltips.
    bool is_markup = false;
    bool enabled = true;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::ListBox, id, rows, selected, shown_rows, is_markup, enabled, visible)
KEEL_PRESENTATION(ListBox)
KEEL_NEEDS(ListBox, keel::setup_ui, Parent)

/// One line of the player's text.
struct TextField {
    /// The label.
    std::string text{};
    std::string id{};
    std::string value{};
    /// Shown while the value is empty.
    std::string placeholder{};
    /// In graphemes. A value also has at most 4096 bytes.
    int max_length = 256;
    bool enabled = true;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::TextField, text, id, value, placeholder, max_length, enabled, visible)
KEEL_PRESENTATION(TextField)
KEEL_NEEDS(TextField, keel::setup_ui, Parent)

/// Drives two axes of Actions, for as long as a finger or the mouse holds it.
struct TouchStick {
    /// Either may be empty.
    std::string x_axis{};
    std::string y_axis{};
    std::string id{};
    int player = 0;
    /// It shows only once the screen has been touched.
    bool needs_touch = true;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::TouchStick, x_axis, y_axis, id, player, needs_touch, visible)
KEEL_PRESENTATION(TouchStick)
KEEL_NEEDS(TouchStick, keel::setup_ui, Parent)

/// Holds an action down in the same way.
struct TouchButton {
    std::string action{};
    std::string text{};
    std::string id{};
    Icon icon{};
    int player = 0;
    bool needs_touch = true;
    bool visible = true;

    static constexpr bool KEEL_SHOWN_TO_TICKS = true;
};
KEEL_REFLECT(keel::TouchButton, action, text, id, icon, player, needs_touch, visible)
KEEL_PRESENTATION(TouchButton)
KEEL_NEEDS(TouchButton, keel::setup_ui, Parent)

} // namespace keel
