#pragma once

#include <keel/text/text_renderer.hpp>
#include <keel/ui/modifiers.hpp>
#include <keel/ui/theme.hpp>
#include <keel/ui/ui_events.hpp>
#include <keel/ui/widget_tree.hpp>
#include <keel/ui/widget_type.hpp>

#include <memory>
#include <optional>

namespace keel {

namespace places {
/// The widgets' events reach the simulation.
inline constexpr Place UI_EVENTS{"ui events", Phase::PreUpdate, -890};
/// The frame's input acts on the widgets, as the player last saw them.
inline constexpr Place UI_INPUT{"ui input", Phase::PreRender, -750};
/// Widgets take their places, and menus pause or resume the game.
inline constexpr Place UI_LAYOUT{"ui layout", Phase::PostRender, 190};
} // namespace places

struct Question {
    /// Comes back in the QuestionAnswered.
    std::string id{};
    std::string text{};
    /// Left empty, they are "Yes" and "No".
    std::string yes{};
    std::string no{};
};

/// A resource that drives and draws the widgets. Any system may open and close menus. Ticks cannot ask about
/// the focus, the mouse or the layout, which depend on when frames happen.
class Ui {
public:
    explicit Ui(World& world);
    ~Ui();

    static void keel_access(Access& access) { access.run_alone(); }

    /// Open menus form a stack, of which only the top shows. For one that is open already, this closes those
    /// above it. If no Menu has had the id by the end of the frame, that is an error.
    void open(std::string_view menu);
    /// Closes the top menu, if there is one.
    void close();
    void close_all();
    /// Closes all but those that ticks have opened. A tick cannot call it.
    void close_players_menus();
    /// Whether it is anywhere in the stack. A tick learns of the player's changes as input.
    bool is_open(std::string_view menu) const;
    /// Whether Escape or a pad's Start was pressed this frame with no menu open.
    bool is_menu_requested() const;

    /// Asks over whatever is shown, and takes all input until it is answered. A tick cannot call it.
    void confirm(const Question& question);

    /// The widget or menu with this id, shown or not; of several, the lowest entity. Throws if there is none.
    Entity find(std::string_view id) const;
    /// Where on the screen a widget was last drawn. Nothing if it was not.
    std::optional<Rect> rect_of(Entity widget) const;
    /// The control that a click there would work, or NULL_ENTITY.
    Entity control_at(Vec2 screen) const;
    /// Scrolls whatever it is in, so that it is in view from the next layout on.
    void reveal(Entity widget);
    /// The widget that Enter would act on, or NULL_ENTITY.
    Entity focused() const;
    /// Moves the focus within the top menu. With no menu open, it gives a panel the keys and pads until the
    /// player backs out or clicks elsewhere.
    void focus(Entity widget);
    /// The control on which the mouse button or a finger is down, or NULL_ENTITY.
    Entity held() const;
    /// Whether a menu is open, or the cursor is over a control or a panel's background.
    bool has_mouse() const;

    /// None is the default theme. One whose numbers cannot be drawn is logged, and the last good one stays.
    void set_theme(Handle<UiTheme> theme);
    /// The player's own factor on the theme's lengths, from 0.25 to 4.
    void set_scale(float scale);
    float scale() const;

    /// Makes a component of the game's own a widget. It needs an `id` and `visible`, and may have `enabled`.
    template <Widget W>
    void add_widget(const WidgetType<W>& type) {
        add_kind(std::make_unique<detail::WidgetKindOf<W>>(type));
    }

private:
    void add_kind(std::unique_ptr<detail::WidgetKind> kind);

    friend Ui& setup_ui(World& world);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};
KEEL_NEEDS(Ui, keel::setup_ui)

/// Takes an App, and sets up text and the 2D renderer too. Later calls return the same resource.
Ui& setup_ui(World& world);

} // namespace keel
