#pragma once

#include "menu_stack.hpp"
#include "sheet.hpp"
#include "text_entry.hpp"
#include "theme_source.hpp"

#include <keel/platform/window.hpp>
#include <keel/text/text_renderer.hpp>
#include <keel/translation/translations.hpp>

#include <unordered_map>

namespace keel::ui {

enum class Device { Mouse, Touch, Keyboard, Pad };

/// A panel of the engine's that lies over everything and takes all input. It is not among the menus, so that
/// a game which closes the top menu closes its own.
struct Dialog {
    Entity root{};
    Entity focused{};
    /// The DropDown or TextField that it serves, if any.
    Entity owner{};
};

/// A widget that is being dragged.
struct Carried {
    Entity entity{};
    /// From its corner to the cursor, on the screen. Nothing when the focus carries it.
    std::optional<Vec2> grip{};
};

struct TooltipOffer {
    /// On the screen. Nothing if none was offered in this frame.
    std::optional<Rect> part{};
    Entity entity{};
    std::string text{};
    bool is_markup = false;
};

struct HitRules {
    /// Without this, captions and plain groups count too.
    bool is_solid = true;
    /// Without this, so do the panels that a menu keeps from the mouse.
    bool is_in_reach = true;
};

/// What the parts of the UI share.
struct Stage {
    explicit Stage(World& owner);

    /// For the engine's widgets.
    static Stage& of(const WidgetContext& context) { return context.stage_; }
    static const Node& node_of(const WidgetContext& context) { return context.node_; }
    static const Sheet& sheet_of(const WidgetContext& context) { return context.sheet_; }
    /// The label that the widget would draw that text with, unwrapped. Good until it measures or draws
    /// another.
    static const TextLabel& label_of(const WidgetContext& context, std::string_view text,
                                     const WidgetText& style) {
        return context.label_of(text, style, 0);
    }
    /// A part of the widget, from or to its real left.
    static Rect mirrored(const WidgetContext& context, const Rect& rect);

    const UiTheme& theme() const { return themes.theme(); }
    const UiTheme& theme_of(const Sheet& sheet, const Node& node) const {
        return node.style == Node::NONE ? theme() : sheet.styles[node.style];
    }
    std::span<Sheet> shown() { return std::span(sheets).first(sheet_count); }

    /// In texels. Empty while the texture is not there.
    Rect region_of(const Icon& icon) const;

    Hit locate(Entity widget);
    /// Whether the mouse can work it.
    bool is_in_reach(const Sheet& sheet);
    /// The frontmost widget there.
    Hit hit_at(Vec2 screen, HitRules rules = {});
    /// The usable control there, which may be around the widget that is hit.
    Hit control_at(Vec2 screen);
    /// The widget's id, or else its untranslated text.
    std::string id_of(const Node& node) const;

    /// Where keys and pads act: the dialog, the top menu, or the panel that has the focus. Null if there is
    /// none, or the player has not seen it yet.
    Sheet* scope();
    Entity& focus();
    bool is_modal() const { return dialog.root || !menus.menus.empty(); }
    /// With the keys, as opposed to the on-screen keyboard.
    bool is_typing() const { return entry.field() && !dialog.root; }
    bool is_pointing() const { return device == Device::Mouse || device == Device::Touch; }

    /// Whether the widget used it. `screen` is where the cursor is.
    bool offer(const Hit& hit, WidgetAction action, Vec2 screen = {});
    /// The painter. Throws unless the widgets are being painted.
    Painter& canvas() const;
    /// Hands the painter the icons and text that wait for the boxes under them. Batched so, a panel takes
    /// two or three draw calls.
    void flush_drawing();
    void set_clip(const std::optional<Rect>& clip);

    WorldRef world;
    TextRenderer& text;
    Fonts& fonts;
    Assets& assets;
    Window& window;
    std::vector<std::unique_ptr<WidgetKind>> kinds;
    MenuStack menus{world};
    ThemeSource themes;
    float player_scale = 1;

    /// From back to front. Those past the count are kept for their memory.
    std::vector<Sheet> sheets;
    std::size_t sheet_count = 0;
    std::unordered_map<Entity, Scroll> scrolls;

    Dialog dialog;
    /// While no menu is open.
    Entity panel_focus;
    /// What the player used last.
    Device device = Device::Mouse;
    bool was_touched = false;
    Vec2 cursor{};
    /// The usable control under the cursor, and the one on which the button went down.
    Entity hovered;
    Entity held;
    Carried carried;
    TextEntry entry;
    /// Where its caret was last drawn.
    Vec2 caret{};
    /// Of the on-screen sticks and buttons that are held, with y up.
    std::vector<std::pair<Entity, Vec2>> tilts;
    /// For how long the player has stayed on one widget, or on one part of it.
    float rest_seconds = 0;
    TooltipOffer tooltip;

    /// What widgets have announced, or asked for, while they handled one input.
    std::vector<WidgetEvent> events;
    Entity wants_dialog;

    /// While the widgets are painted.
    Painter* painter = nullptr;
    std::vector<std::pair<Quad2D, int>> waiting_icons;
    /// Used for text after text, so that its memory is too.
    TextLabel label;
};

} // namespace keel::ui
