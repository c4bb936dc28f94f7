#include "menus.hpp"

#include <keel/core/random.hpp>

namespace ui_tests {
namespace {

std::vector<keel::WidgetTree> one_of_each() {
    const keel::Tooltip tooltip{"Tip"};
    return {keel::tabs({.titles = {"A", "B"}}, {keel::grid(3, buttons(20)),
                                                with(Caption{std::string(400, 'w')}, keel::Typewriter{})}),
            keel::wrapped({with(Button{"Gem"}, keel::Draggable{}, keel::DropTarget{}, tooltip),
                           with({keel::Panel{}, {Toggle{"T"}}}, keel::DropTarget{}, keel::Draggable{}),
                           keel::DropDown{.choices = {"a", "b", "c"}}, keel::TextField{"F"}, Slider{"S"}}),
            keel::ListBox{.rows = std::vector<keel::ListRow>(30, {.text = "Row", .tooltip = "Tip"}),
                          .shown_rows = 2}};
}

class RandomInput : public Menus {
public:
    int below(int count) { return static_cast<int>(dice.uniform(0, static_cast<float>(count))) % count; }
    auto any_of(const auto& items) {
        return items[static_cast<std::size_t>(below(static_cast<int>(items.size())))];
    }

    keel::DeviceEvent any_event() {
        using enum Key;
        const Action action = below(2) == 0 ? Action::Press : Action::Release;
        Vec2 place{};
        place.x = dice.uniform(-10, 510);
        place.y = dice.uniform(-10, 410);
        const int finger = below(2);
        switch (below(12)) {
        case 0:
        case 1: return keel::MouseMoveEvent{place};
        case 2:
        case 3: return keel::MouseButtonEvent{.action = action};
        case 4: return keel::MouseScrollEvent{(place - 200.0F) / 100.0F};
        case 5: return keel::TouchEvent{finger, static_cast<keel::TouchPhase>(below(4)), place};
        case 6: return keel::GamepadButtonEvent{0, static_cast<GamepadButton>(below(15)), action};
        case 7: return keel::TextEvent{any_of(std::array{"a", " ", "\u0301", "א", "🇵"})};
        default:
            return keel::KeyEvent{any_of(std::array{Up, Down, Left, Right, Tab, Enter, Home, End, PageDown,
                                                    Backspace, LeftShift, LeftControl, A, X, V, Z}),
                                  action};
        }
    }

    void change_something() {
        const std::vector<Entity> widgets = world.query<Entity, keel::With<keel::WidgetOrder>>().entities();
        if (below(10) == 0 && !widgets.empty()) world.despawn(any_of(widgets));
        if (below(60) == 0) ui.confirm({"question", "Well?"});
        if (below(20) == 0) ui.open("m");
    }

    keel::Random dice{7};
};

TEST_F(RandomInput, WhileWidgetsComeAndGoBothSidesHearTheSameAndNothingStaysHeld) {
    for (const char* language : {"en", "ar", "pl", "he"}) {
        speak(language);
        const Entity panel = keel::spawn_panel(world, {.anchor = {}}, one_of_each());
        const Entity menu = open({.id = "m", .dims = false, .is_exclusive = below(2) == 0}, one_of_each());
        for (int step = 0; step < 400; ++step) {
            app.window().set_drawing(step % 8 == 0);
            for (int count = below(6); count > 0; --count) app.input().inject(any_event());
            change_something();
            frame();
        }
        world.despawn(panel);
        world.despawn(menu);
    }
    send(keel::WindowFocusEvent{false});
    wait(5);
    EXPECT_EQ(ui.held(), keel::NULL_ENTITY);
    EXPECT_FALSE(world.resource<keel::InputState>().is_mouse_down(keel::MouseButton::Left));
    EXPECT_GT(rendered.size(), 50);
    EXPECT_EQ(simulated, rendered);
}

} // namespace
} // namespace ui_tests
