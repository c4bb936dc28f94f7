// Components that go beside a widget, as `keel::with` puts them, and change how it is laid out, looks or
// acts.
#pragma once

#include <keel/ui/theme.hpp>
#include <keel/ui/widgets.hpp>

#include <optional>

namespace keel {

/// A panel's children go by ascending index, then by entity id. Without this the index is 0.
struct WidgetOrder {
    int index = 0;
};
KEEL_REFLECT(keel::WidgetOrder, index)
KEEL_PRESENTATION(WidgetOrder)

/// Zero leaves a length to the widget.
struct Sizing {
    float width = 0;
    float height = 0;
    float max_width = 0;
    float max_height = 0;
    /// Its share of the spare room along its panel's flow.
    float grow = 0;
    /// In place of its panel's `align`.
    Alignment align = Alignment::Auto;
};
KEEL_REFLECT(keel::Sizing, width, height, max_width, max_height, grow, align)
KEEL_PRESENTATION(Sizing)

/// Overrides the theme for one widget, and not for its children.
struct WidgetStyle {
    std::optional<Handle<Font>> font{};
    std::optional<float> text_size{};
    std::optional<Color> text{};
    std::optional<Color> background{};
    std::optional<Color> border{};
    std::optional<Color> accent{};
    std::optional<float> corner_radius{};
    std::optional<float> padding{};
    std::optional<float> gap{};
    std::optional<NineSlice> skin{};
};
KEEL_REFLECT(keel::WidgetStyle, font, text_size, text, background, border, accent, corner_radius, padding,
             gap, skin)
KEEL_PRESENTATION(WidgetStyle)

/// Shows once the cursor, a finger or the focus has rested on the widget.
struct Tooltip {
    std::string text{};
    bool is_markup = false;
};
KEEL_REFLECT(keel::Tooltip, text, is_markup)
KEEL_PRESENTATION(Tooltip)

struct Draggable {
    std::string kind{};
    bool enabled = true;
};
KEEL_REFLECT(keel::Draggable, kind, enabled)
KEEL_PRESENTATION(Draggable)

struct DropTarget {
    /// Of what it takes. Empty takes every kind.
    std::string kind{};
};
KEEL_REFLECT(keel::DropTarget, kind)
KEEL_PRESENTATION(DropTarget)

/// Reveals a Caption letter by letter, anew whenever its text changes.
struct Typewriter {
    float letters_per_second = 40;
    /// Set it to show the rest at once.
    bool is_done = false;
    /// The UI's own: how far it has come, and in which text.
    float letters = 0;
    std::string text{};
};
KEEL_REFLECT(keel::Typewriter, letters_per_second, is_done, letters, text)
KEEL_PRESENTATION(Typewriter)
KEEL_NEEDS(Typewriter, keel::setup_ui, Caption)

/// Puts an outermost Panel's `anchor` where its Parent is drawn, in 2D or 3D. Behind the camera it is hidden.
struct FollowsParent {
    /// In the world's units. In 2D, z is ignored.
    Vec3 offset{};
};
KEEL_REFLECT(keel::FollowsParent, offset)
KEEL_PRESENTATION(FollowsParent)
KEEL_NEEDS(FollowsParent, keel::setup_ui, Panel, Parent)

} // namespace keel
