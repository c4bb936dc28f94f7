// GameTester's calls for widgets. They use the mouse and the keys, so a test fails where a player would.
#include <keel/testing/game_tester.hpp>
#include <keel/ui/ui.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

Ui& ui_of(App& app) {
    return app.world().resource<Ui>();
}

} // namespace

Entity GameTester::find_widget(std::string_view id) const {
    return ui_of(app_).find(id);
}

Vec2 GameTester::locate_widget(std::string_view id, Vec2 share) {
    Ui& ui = ui_of(app_);
    app_.frame(0);
    const Entity widget = find_widget(id);
    // One layout takes the request, and the next shows it.
    ui.reveal(widget);
    app_.frame(0);
    app_.frame(0);
    const std::optional<Rect> rect = ui.rect_of(widget);
    if (!rect)
        throw Error(fmt::format(
            "the widget '{}' is not on the screen: it is hidden, or its menu is not the top one", id));
    return rect->position + rect->size * share;
}

Vec2 GameTester::locate_control(std::string_view id, Vec2 share) {
    const Vec2 position = locate_widget(id, share);
    if (ui_of(app_).control_at(position) != find_widget(id))
        throw Error(
            fmt::format("the widget '{}' cannot be clicked: it is disabled, covered or no control", id));
    return position;
}

void GameTester::click_widget(std::string_view id, Vec2 share) {
    click(locate_control(id, share));
}

void GameTester::drag_widget(std::string_view id, std::string_view target) {
    const Vec2 start = locate_control(id, {0.5F, 0.5F});
    move_mouse(start);
    press(MouseButton::Left);
    advance();
    const Vec2 end = locate_widget(target);
    move_mouse(end);
    advance();
    release(MouseButton::Left);
    advance();
}

void GameTester::type_into(std::string_view id, std::string text) {
    if (!app_.world().has_component<TextField>(find_widget(id)))
        throw Error(fmt::format("the widget '{}' is no TextField", id));
    click_widget(id);
    press(Key::LeftControl);
    tap(app_.window().key_of_letter('a'));
    release(Key::LeftControl);
    tap(Key::Delete);
    type(std::move(text));
    advance();
}

} // namespace keel
