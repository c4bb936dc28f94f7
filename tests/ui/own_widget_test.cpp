#include "menus.hpp"

namespace ui_tests {
namespace {

struct Stars {
    std::string id{};
    int count = 0;
    bool visible = true;
};
KEEL_PRESENTATION(Stars)

TEST_F(Menus, AGamesOwnWidgetTakesPartInLayoutFocusAndInput) {
    using keel::WidgetContext;
    ui.add_widget<Stars>({
        .measure = [](const Stars&, const WidgetContext&) { return Vec2{100, 20}; },
        .paint =
            [](const Stars& stars, const WidgetContext& context) {
                context.draw_box({{}, {20 * stars.count, 20}}, 0, {1, 0, 0});
            },
        .handle =
            [](Stars& stars, const keel::WidgetInput& input, const WidgetContext& context) {
                if (input.action == keel::WidgetAction::Click)
                    stars.count = static_cast<int>(input.position.x / 20) + 1;
                else if (input.action == keel::WidgetAction::Right)
                    ++stars.count;
                else
                    return false;
                context.announce(keel::ChoiceChanged{.selected = stars.count});
                return true;
            },
    });
    open({.id = "m"}, {Button{"A"}, Stars{"stars"}, Button{"B"}});
    EXPECT_EQ(rect("B").position.y - rect("A").position.y, 86);
    for (const Key key : {Key::Down, Key::Right, Key::Down}) tap(key);
    EXPECT_TRUE(is_focused("B"));
    player.click_widget("stars", {0.2F, 0.5F});
    frame();
    EXPECT_THAT(simulated, ElementsAre("stars 1", "stars 3"));
    EXPECT_EQ(count_of(app.screenshot(), RED), 60 * 20);
    EXPECT_THAT(error_of([&] { ui.add_widget<Stars>({}); }), mentions("Stars", "already"));
}

} // namespace
} // namespace ui_tests
