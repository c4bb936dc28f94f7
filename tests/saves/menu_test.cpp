#include "player.hpp"

namespace saving {
namespace {

class SaveMenu : public Player {
protected:
    void SetUp() override {
        start(with_purse);
        setup_save_menu(*app, {.slots = 8});
        spawn_menu(world(), {.id = "pause", .pauses = true}, {Button{"Resume"}});
        spawn_menu(world(), {.id = "riddle"}, {Button{"Yes"}});
        play();
    }

    Ui& ui() { return world().resource<Ui>(); }
    void open(std::string_view menu) {
        ui().open(menu);
        play(2);
    }
    void tap(Key key) {
        GameTester(*app).tap(key);
        play(3);
    }
    /// With its texts as they are shown.
    Button focused() {
        const Button& button = *world().get<Button>(ui().focused());
        return {.text = keel::source_text(button.text),
                .id = button.id,
                .value = keel::source_text(button.value)};
    }
    std::string caption(std::string_view id) {
        return keel::source_text(world().get<Caption>(ui().find(id))->text);
    }
};

TEST_F(SaveMenu, SavesAsksBeforeReplacingAndLoads) {
    coins() = 1;
    open("pause");
    open(SAVE_MENU);
    tap(Key::Down);
    EXPECT_EQ(focused().text + focused().value, "Slot 2Empty");
    tap(Key::Enter);
    EXPECT_EQ(caption("keel save status"), "Saved.");
    coins() = 2;
    tap(Key::Enter);
    EXPECT_EQ(focused().value, "Again to replace");
    EXPECT_FALSE(saves->slots().at(0).has_previous);
    tap(Key::Enter);
    tap(Key::Escape);

    coins() = 3;
    open(LOAD_MENU);
    EXPECT_EQ(focused().text, "Slot 2");
    bool is_paused_for_ticks = true;
    app->system(Phase::Update, [&](const Ui& menus) { is_paused_for_ticks = menus.is_open("pause"); });
    tap(Key::Enter);
    EXPECT_EQ(coins(), 2);
    EXPECT_FALSE(ui().is_open("pause") || app->pace().paused || is_paused_for_ticks);
}

TEST_F(SaveMenu, MoreShowsTheRestOfTheSlots) {
    open(SAVE_MENU);
    ui().focus(ui().find("keel save more"));
    tap(Key::Enter);
    EXPECT_EQ(keel::source_text(world().get<Button>(ui().find("keel save 2"))->text), "Slot 8");
    EXPECT_FALSE(world().get<Button>(ui().find("keel save 3"))->visible);
}

TEST_F(SaveMenu, OffersTheOneBeforeADamagedSave) {
    for (coins() = 1; coins() < 3; ++coins()) save();
    write_file(files().back(), "keel");
    open(LOAD_MENU);
    EXPECT_EQ(focused().value, "Damaged");
    tap(Key::Enter);
    EXPECT_EQ(focused().value, "Load the one before?");
    tap(Key::Enter);
    EXPECT_EQ(coins(), 1);
}

TEST_F(SaveMenu, AFailureOutsideTheMenusIsShown) {
    refusal(SaveProblem::Missing);
    play();
    EXPECT_EQ(caption("keel save notice"), "Nothing is saved there.");
    EXPECT_TRUE(ui().rect_of(ui().find("keel save notice")));
}

TEST_F(SaveMenu, AMenuThatATickHadOpenComesBackUnlessThePlayerHadClosedIt) {
    app->system(Phase::Update, [](Ui& menus, Purse& purse) {
        if (std::exchange(purse.coins, 0) > 0) menus.open("riddle");
    });
    coins() = 1;
    play(2);
    save("open");
    tap(Key::Escape);
    save("closed");
    open(LOAD_MENU);
    tap(Key::Down);
    tap(Key::Enter);
    EXPECT_TRUE(ui().is_open("riddle") && !ui().is_open(LOAD_MENU));
    load("closed");
    EXPECT_FALSE(ui().is_open("riddle"));
}

} // namespace
} // namespace saving
