#pragma once

#include <keel/text/text_renderer.hpp>
#include <keel/ui/theme.hpp>
#include <keel/ui/ui_events.hpp>
#include <keel/ui/widgets.hpp>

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

    /// The widget or menu with this id, shown or not; of several, the lowest entity. Throws if there is none.
    Entity find(std::string_view id) const;
    /// Where on the screen a widget was last drawn. Nothing if it was not.
    std::optional<Rect> rect_of(Entity widget) const;
    /// The widget that Enter would act on, or NULL_ENTITY.
    Entity focused() const;
    /// Moves the focus within the top menu.
    void focus(Entity widget);
    /// Whether a menu is open, or the cursor is over a control or a panel's background.
    bool has_mouse() const;

    /// None is the default theme. One whose numbers cannot be drawn is logged, and the last good one stays.
    void set_theme(Handle<UiTheme> theme);

private:
    friend Ui& setup_ui(World& world);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};
KEEL_NEEDS(Ui, keel::setup_ui)

/// Takes an App, and sets up text and the 2D renderer too. Later calls return the same resource.
Ui& setup_ui(World& world);

} // namespace keel
