// How a component becomes a widget. The engine's own widgets are made this way too.
#pragma once

#include <keel/ecs/world.hpp>
#include <keel/ui/theme.hpp>
#include <keel/ui/ui_events.hpp>
#include <keel/ui/widget_tree.hpp>

#include <optional>
#include <string_view>

namespace keel {

namespace ui {
struct Node;
struct Sheet;
struct Stage;
} // namespace ui

// clang-format off
enum class WidgetAction {
    /// The cursor has moved over it.
    Point,
    /// A button or finger went down on it. A widget that uses this gets the Drags until that comes up.
    Grab, Drag,
    /// It came up again on the widget.
    Click,
    /// From keys and pads, while it has the focus. A direction that it does not use moves the focus.
    Accept, Up, Down, Left, Right, PageUp, PageDown, Home, End,
    /// Keys or `Ui::reveal` bring it into view. One that scrolls should show its current part.
    Reveal,
};
// clang-format on

struct WidgetInput {
    WidgetAction action = WidgetAction::Accept;
    /// Of the cursor or finger, in the widget.
    Vec2 position{};

    bool is_press() const { return action == WidgetAction::Click || action == WidgetAction::Accept; }
};

struct WidgetText {
    /// Left out, they are the theme's `text_size` and `text`.
    std::optional<float> size{};
    std::optional<Color> color{};
    TextAlign align = TextAlign::Center;
    /// These three are as in a TextLabel.
    int max_lines = 1;
    bool is_markup = false;
    int revealed = -1;
    /// A dark rim, for text over a picture.
    float outline = 0;
};

/// What a widget measures and draws with. Lengths are the theme's, from the widget's top-left corner. For a
/// right-to-left language all of it is mirrored, input too, so a widget need not know.
class WidgetContext {
public:
    WidgetContext(ui::Stage& stage, const ui::Sheet& sheet, ui::Node& node, float alpha = 1)
        : stage_(stage), sheet_(sheet), node_(node), alpha_(alpha) {}

    World& world() const;
    Entity entity() const;
    /// With its WidgetStyle applied.
    const UiTheme& theme() const;
    /// While it is measured, the width that it must keep to, or zero.
    Vec2 size() const;
    Rect area() const { return {{}, size()}; }
    bool is_focused() const;
    /// It has the focus, or the cursor where there is no focus.
    bool is_lit() const;
    bool is_held() const;
    /// Where the cursor or a finger is in it, unless the player has since used keys or a pad.
    std::optional<Vec2> pointer() const;

    /// To render systems now, and to the simulation in its next tick.
    void announce(WidgetEvent event) const;

    /// A `width` of zero is no limit.
    Vec2 measure(std::string_view text, const WidgetText& style = {}, float width = 0) const;
    /// While it is measured: where room is short, it can do with this. It is measured again for its height.
    void allow_shrinking_to(Vec2 least) const;
    /// While it is measured: more than its own height makes it scroll. It draws its contents `scroll` higher.
    void set_content_height(double height) const;
    double scroll() const;
    /// Scrolls to show that stretch of its contents.
    void reveal(double top, double bottom) const;

    // Whatever the order of the calls, icons cover boxes and text covers both.

    void draw_box(const Rect& rect, float corner_radius, Color color, float outline = 0) const;
    void draw_skin(const Rect& rect, const NineSlice& skin) const;
    /// The background of a control, with a rim while it is lit.
    void draw_plate() const;
    /// As large as fits, and never mirrored.
    void draw_icon(const Rect& room, const Icon& icon, Color color = {}) const;
    /// Centred in the height of `room`, and wrapped or cut to its width.
    void draw_text(const Rect& room, std::string_view text, const WidgetText& style = {}) const;
    /// For what it draws from here on.
    void clip(const Rect& rect) const;
    /// Asked for in every frame, it shows beside `part` once the player has rested there.
    void offer_tooltip(const Rect& part, std::string_view text, bool is_markup = false) const;

    /// For anything else. The painter is in screen space, and covers all that was drawn so far.
    Painter& painter() const;
    Rect on_screen(const Rect& rect) const;
    int layer() const;

private:
    friend struct ui::Stage;

    bool is_mirrored() const;
    const TextLabel& label_of(std::string_view text, const WidgetText& style, float width) const;

    ui::Stage& stage_;
    const ui::Sheet& sheet_;
    ui::Node& node_;
    float alpha_;
};

template <Widget W>
struct WidgetType {
    /// The size that it would like.
    Vec2 (*measure)(const W& widget, const WidgetContext& context) = nullptr;
    void (*paint)(const W& widget, const WidgetContext& context) = nullptr;
    /// Returns whether it used the input. Without this, the widget takes no focus.
    bool (*handle)(W& widget, const WidgetInput& input, const WidgetContext& context) = nullptr;
    /// Off for what has a real left and right, such as a map.
    bool mirrors = true;
};

namespace detail {

/// A WidgetType without its type. Nodes are a frame old, so each call copes with a widget that has gone
/// since.
class WidgetKind {
public:
    struct Facts {
        /// Its id, or else its text.
        std::string_view name{};
        bool is_visible = false;
        bool is_enabled = false;
    };

    WidgetKind(const ComponentType& component, bool handles_input, bool is_mirrored)
        : type(&component), is_control(handles_input), mirrors(is_mirrored) {}
    WidgetKind(const WidgetKind&) = delete;
    WidgetKind& operator=(const WidgetKind&) = delete;
    virtual ~WidgetKind() = default;

    virtual void register_in(World& world) const = 0;
    virtual void for_each(const World& world, const std::function<void(Entity)>& visit) const = 0;
    virtual Facts facts(const World& world, Entity entity) const = 0;
    virtual Vec2 measure(const WidgetContext& context) const = 0;
    virtual void paint(const WidgetContext& context) const = 0;
    virtual bool handle(const WidgetInput& input, const WidgetContext& context) const = 0;

    const ComponentType* type;
    bool is_control;
    bool mirrors;
};

template <Widget W>
class WidgetKindOf final : public WidgetKind {
public:
    static_assert(side_of<W>(Side::Simulation) == Side::Local, "a widget needs KEEL_PRESENTATION");

    explicit WidgetKindOf(const WidgetType<W>& functions)
        : WidgetKind(component_type<W>, functions.handle != nullptr, functions.mirrors),
          functions_(functions) {}

    void register_in(World& world) const override { world.register_component<W>(); }

    void for_each(const World& world, const std::function<void(Entity)>& visit) const override {
        world.query<Entity, With<W>>().each(visit);
    }

    Facts facts(const World& world, Entity entity) const override {
        const W* widget = world.get<W>(entity);
        if (!widget) return {};
        Facts found{widget->id, widget->visible, true};
        if constexpr (requires { std::string_view(widget->text); }) {
            if (found.name.empty()) found.name = widget->text;
        }
        if constexpr (requires { widget->enabled; }) found.is_enabled = widget->enabled;
        return found;
    }

    Vec2 measure(const WidgetContext& context) const override {
        const W* widget = std::as_const(context.world()).template get<W>(context.entity());
        return widget && functions_.measure ? functions_.measure(*widget, context) : Vec2{};
    }

    void paint(const WidgetContext& context) const override {
        const W* widget = std::as_const(context.world()).template get<W>(context.entity());
        if (widget && functions_.paint) functions_.paint(*widget, context);
    }

    bool handle(const WidgetInput& input, const WidgetContext& context) const override {
        W* widget = context.world().template get<W>(context.entity());
        return widget && functions_.handle && functions_.handle(*widget, input, context);
    }

private:
    WidgetType<W> functions_;
};

} // namespace detail
} // namespace keel
