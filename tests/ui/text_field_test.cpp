#include "menus.hpp"

namespace ui_tests {
namespace {

class Fields : public Menus {
public:
    Fields() { open({.id = "m"}, {keel::TextField{.id = "F"}, Button{"OK"}}); }

    std::string& value() { return widget<keel::TextField>("F").value; }
    void type(const std::string& text) { send(keel::TextEvent{text}); }
    void tap_with(Key modifier, Key key, int times = 1) {
        send(keel::KeyEvent{modifier});
        for (int time = 0; time < times; ++time) tap(key);
        send(keel::KeyEvent{modifier, Action::Release});
    }
    void command(Key key, int times = 1) { tap_with(Key::LeftControl, key, times); }
    std::string copied() {
        command(Key::C);
        return app.window().clipboard();
    }
    /// That far from the text's left edge.
    keel::MouseMoveEvent into_text(float x) {
        return {{rect("F").position.x + 16 + x, rect("F").center().y}};
    }
    float width_of(const std::string& text) {
        return world.resource<keel::Fonts>().measure({.text = text, .size = 20}).size.x;
    }
};

TEST_F(Fields, TheSimulationHearsOfTheTextWhenItIsFinishedAndBeforeTheNextPress) {
    std::vector<std::string> edits;
    app.system(Phase::Render, [&](keel::EventReader<keel::TextEdited> events) {
        for (const keel::TextEdited& edit : events) edits.push_back(edit.value);
    });
    type("a");
    tap(Key::Space);
    type("b");
    EXPECT_THAT(edits, ElementsAre("a", "ab"));
    EXPECT_THAT(simulated, IsEmpty());
    tap(Key::Enter);
    point_at("OK");
    type("c");
    player.click_widget("OK");
    frame();
    EXPECT_THAT(simulated, ElementsAre("F = ab", "F sent ab", "F = abc", "OK"));
}

TEST_F(Fields, TheCaretAndTheKeysGoByGrapheme) {
    type("e\u0301👩‍👩‍👧🇵🇱z");
    for (const Key key : {Key::Left, Key::Left, Key::Backspace}) tap(key);
    EXPECT_EQ(value(), "e\u0301🇵🇱z");
    for (const Key key : {Key::Home, Key::Delete, Key::Right}) tap(key);
    type("-");
    EXPECT_EQ(value(), "🇵🇱-z");
}

TEST_F(Fields, SelectionsAreCutCopiedPastedAndUndone) {
    for (const char letter : std::string("one two")) type({letter});
    tap_with(Key::LeftShift, Key::Left, 3);
    command(Key::X);
    command(Key::Left);
    command(Key::V, 2);
    EXPECT_EQ(value(), "twotwoone ");
    command(Key::Z, 3);
    EXPECT_EQ(value(), "one two");
    command(Key::Z);
    EXPECT_EQ(value(), "one");
    command(Key::Y);
    command(Key::Backspace);
    EXPECT_EQ(value(), "one ");
    command(Key::A);
    EXPECT_EQ(copied(), "one ");
}

TEST_F(Fields, AltGrTypesALetterAndIsNoShortcut) {
    type("x");
    send({keel::KeyEvent{Key::LeftControl}, keel::KeyEvent{Key::RightAlt}, keel::KeyEvent{Key::A},
          keel::TextEvent{"ą"}});
    EXPECT_EQ(value(), "xą");
}

TEST_F(Fields, TheMouseSelectsByDragAndByDoubleClick) {
    type("one two three");
    send({into_text(width_of("o")), DOWN, into_text(width_of("one tw")), UP});
    EXPECT_EQ(copied(), "ne tw");
    wait(30);
    send({into_text(width_of("one two th")), DOWN, UP, DOWN, UP});
    EXPECT_EQ(copied(), "three");
}

TEST_F(Fields, MixedDirectionsAreEditedWhereTheyAreSeen) {
    type("ab אבג cd");
    // The leftmost of the Hebrew letters is the last.
    send({into_text(width_of("ab ג") - 2), DOWN, into_text(width_of("ab בג") - 2), UP});
    EXPECT_EQ(copied(), "ב");
    value() = "אב cd";
    frame();
    tap(Key::Home);
    tap_with(Key::LeftShift, Key::Left, 4);
    EXPECT_EQ(copied(), "אב c");
}

TEST_F(Fields, WhatIsPastedIsMadeOneLineOfPlainTextWithinTheLimit) {
    widget<keel::TextField>("F").max_length = 8;
    app.window().set_clipboard("\uFEFFa\tb\r\n\xFFz\r\n");
    command(Key::V);
    EXPECT_EQ(value(), "a b z");
    type(tr("Yes") + std::string(1'000'000, 'x'));
    EXPECT_EQ(value(), "a b zYes");
    type("\u0301");
    EXPECT_EQ(value(), "a b zYes\u0301");
}

TEST_F(Fields, UnfinishedTextIsShownButIsNotTheValueAndKeepsTheKeys) {
    type("a");
    const keel::Image before = app.screenshot();
    app.window().set_composition({"ninini", 2});
    tap(Key::Backspace);
    EXPECT_EQ(value(), "a");
    EXPECT_GT(count_of(app.screenshot(), ACCENT), count_of(before, ACCENT) + 40);
    EXPECT_EQ(app.window().text_area(), rect("F"));
    app.window().set_composition({});
    tap(Key::Down);
    wait(2);
    EXPECT_EQ(app.window().text_area(), std::nullopt);
    EXPECT_FALSE(app.input().is_text_wanted());
}

TEST_F(Fields, ALongTextStaysInItsBoxWithTheCaretInView) {
    type(std::string(200, 'm') + " end");
    send({keel::MouseMoveEvent{end_of(rect("F")) - Vec2{25, 23}}, DOWN, UP, DOWN, UP});
    EXPECT_EQ(copied(), "end");
    const keel::Image picture = app.screenshot();
    for (int x = 0; x < static_cast<int>(rect("m").position.x) - 1; ++x)
        ASSERT_EQ(picture.at(x, static_cast<int>(rect("F").center().y)), picture.at(0, 0));
}

TEST_F(Fields, APadTypesOnTheOnScreenKeyboard) {
    using enum GamepadButton;
    for (const auto button : {South, DpadDown, South, DpadRight, South, South}) tap(button);
    EXPECT_EQ(value(), "abb");
    for (const char* key : {"keel erase", "keel space", "keel shift", "keel key z", "keel done"}) {
        ui.focus(ui.find(key));
        tap(South);
    }
    EXPECT_THAT(rendered, ElementsAre("F = ab Z", "F sent ab Z"));
    EXPECT_TRUE(is_focused("F"));
}

TEST_F(Menus, AFieldInAPanelHasTheKeysFromAClickUntilEscape) {
    keel::spawn_panel(world, {}, {keel::TextField{.id = "chat", .value = "old"}});
    frame();
    player.type_into("chat", "hi");
    tap(Key::Escape);
    EXPECT_FALSE(ui.is_menu_requested());
    send(keel::TextEvent{"more"});
    EXPECT_THAT(rendered, ElementsAre("chat = hi"));
    EXPECT_EQ(widget<keel::TextField>("chat").value, "hi");
}

TEST_F(Menus, AChatLosesNoLineOfASlowFrameAndItsLogFollows) {
    keel::spawn_panel(world, {},
                      {keel::ListBox{.id = "log", .shown_rows = 1}, keel::TextField{.id = "chat"}});
    app.system(Phase::PreRender, [this](keel::World&, keel::EventReader<keel::TextSubmitted> lines) {
        for (const keel::TextSubmitted& line : lines) {
            auto& log = widget<keel::ListBox>("log");
            log.selected = static_cast<int>(log.rows.size());
            log.rows.push_back({line.value});
            widget<keel::TextField>("chat").value.clear();
            ui.reveal(ui.find("log"));
            ui.focus(line.entity);
        }
    });
    frame();
    click("chat");
    const keel::KeyEvent enter{Key::Enter};
    const keel::KeyEvent release{Key::Enter, Action::Release};
    send({keel::TextEvent{"hi"}, enter, release, keel::KeyEvent{Key::Up}, keel::TextEvent{"yo"}, enter,
          release});
    wait(3);
    click("log");
    EXPECT_THAT(rendered, ElementsAre("chat = hi", "chat sent hi", "chat = yo", "chat sent yo", "log row 1"));
}

TEST_F(Menus, WhatIsTypedInTheEnginesOwnFieldsReachesNoTick) {
    open({.id = "m"}, {keel::TextField{.id = "keel online code"}});
    send({keel::TextEvent{"secret"}, keel::KeyEvent{Key::Enter}});
    wait(2);
    EXPECT_EQ(rendered.size(), 2);
    EXPECT_THAT(simulated, IsEmpty());
}

} // namespace
} // namespace ui_tests
