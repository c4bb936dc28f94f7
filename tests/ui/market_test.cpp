// Plays the market example.
#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/keel.hpp>

#include <set>

/// The example's own.
void set_up(keel::App& app);

namespace {

using keel::GamepadButton;
using keel::Key;
using namespace support;

struct Market {
    explicit Market(const keel::AppConfig& config = {.width = 960, .height = 540, .headless = true})
        : app(config) {
        keel::setup_assets(app, {.folder = KEEL_SOURCE_DIR "/examples/market/assets"});
        set_up(app);
        app.window().set_drawing(false);
        app.frame(0);
    }

    template <class Widget>
    const Widget& widget(std::string_view id) {
        return *app.world().get<Widget>(player.find_widget(id));
    }
    /// The numbers of the first four wares, with -1 for an empty slot.
    std::vector<int> bag() {
        std::vector<int> wares;
        for (const char* slot : {"slot 0", "slot 1", "slot 2", "slot 3"}) {
            const keel::Icon& icon = widget<keel::Button>(slot).icon;
            wares.push_back(icon.texture ? static_cast<int>(icon.region.position.x) / 16 : -1);
        }
        return wares;
    }
    std::string shown(std::string_view id) {
        const keel::TextLabel label{.text = widget<keel::Caption>(id).text, .is_markup = true};
        return std::string(app.world().resource<keel::Fonts>().shown_text(label));
    }
    void tap_all(const auto& controls) {
        for (const auto control : controls) player.tap(control);
    }

    /// Each way of playing swaps the lantern with the apple, sells the map, and buys a potion.
    void expect_the_errand_done() {
        player.advance(2);
        EXPECT_THAT(bag(), testing::ElementsAre(4, 3, 0, -1));
        EXPECT_THAT(keel::source_text(widget<keel::Caption>("gold").text), mentions("110 coins"));
    }

    void play_by_mouse() {
        player.drag_widget("slot 0", "slot 1");
        player.drag_widget("slot 2", "merchant");
        player.click_widget("keel yes");
        player.click_widget("shop", {0.5F, 0.1F});
        player.type_into("name", "[b]Zoë");
        player.tap(Key::Enter);
    }

    keel::App app;
    keel::GameTester player{app};
};

TEST(Market, IsPlayedByMouseToTheSameWorldInEveryLanguage) {
    std::set<std::uint64_t> hashes;
    for (const auto& [language, greeting] :
         {std::pair{"en", "Well met"}, {"pl", "Miło mi"}, {"ar", "تشرفنا"}}) {
        Market market;
        market.app.world().resource<keel::Translations>().set_language(language);
        market.play_by_mouse();
        market.expect_the_errand_done();
        EXPECT_THAT(market.shown("speech"), mentions(greeting, "[b]Zoë"));
        hashes.insert(market.app.world().state_hash());
    }
    EXPECT_EQ(hashes.size(), 1);
}

TEST(Market, IsPlayedByTouch) {
    Market market;
    keel::GameTester& player = market.player;
    for (const auto& [from, to] : {std::pair{"slot 0", "slot 1"}, {"slot 2", "merchant"}}) {
        player.touch(player.locate_widget(from));
        player.touch(player.locate_widget(to));
        player.lift();
        player.advance(2);
    }
    player.tap_screen(player.locate_widget("keel yes"));
    player.tap_screen(player.locate_widget("shop", {0.5F, 0.1F}));
    market.expect_the_errand_done();
    player.tap_screen(player.locate_widget("name"));
    player.type("Ida");
    player.tap(Key::Enter);
    EXPECT_THAT(market.shown("speech"), mentions("Well met, Ida"));
}

TEST(Market, IsPlayedByKeyboard) {
    using enum Key;
    Market market;
    market.tap_all(std::array{Enter, Right, Enter, Right, Enter, Down, Down, Down, Enter, Right, Enter});
    market.tap_all(std::array{Right, Right, Enter, Tab});
    market.expect_the_errand_done();
    market.player.type("Ida");
    market.player.tap(Enter);
    EXPECT_THAT(market.shown("speech"), mentions("Well met, Ida"));
}

TEST(Market, IsPlayedByPad) {
    using enum GamepadButton;
    Market market;
    market.tap_all(std::array{South, DpadRight, South, DpadRight, South, DpadDown, DpadDown, DpadDown, South,
                              DpadRight, South});
    market.tap_all(std::array{DpadRight, DpadRight, South});
    market.expect_the_errand_done();
    market.tap_all(std::array{DpadLeft, DpadDown, DpadDown, DpadDown, South, DpadDown, South, DpadUp, DpadUp,
                              DpadLeft, South});
    EXPECT_THAT(market.shown("speech"), mentions("Well met, a."));
}

TEST(Market, AVisitRecordedInArabicReplaysInEnglish) {
    const ScratchFolder folder;
    std::uint64_t ticks = 0;
    {
        Market market({.width = 960, .height = 540, .headless = true, .record = folder / "visit.replay"});
        market.app.world().resource<keel::Translations>().set_language("ar");
        market.play_by_mouse();
        ticks = market.app.world().tick_count();
    }
    Market market({.width = 960, .height = 540, .headless = true, .replay = folder / "visit.replay"});
    market.player.advance(static_cast<int>(ticks));
    EXPECT_THAT(market.bag(), testing::ElementsAre(4, 3, 0, -1));
    EXPECT_THAT(market.shown("speech"), mentions("Well met, [b]Zoë"));
}

TEST(Market, ItsCatalogsAreSoundAndCountInTheirOwnWay) {
    Market market;
    auto& translations = market.app.world().resource<keel::Translations>();
    translations.set_language("pl");
    EXPECT_THAT(market.shown("gold"), mentions("110 monet"));
    EXPECT_EQ(translations.translate(keel::tr_plural("{n} coin", "{n} coins", 22)), "22 monety");
    for (const char* file : {"pl.po", "ar.po"}) {
        const keel::Catalog& catalog =
            *market.app.assets().get(market.app.assets().load<keel::Catalog>(file));
        EXPECT_EQ(catalog.untranslated + catalog.fuzzy + std::ssize(catalog.faults), 0) << file;
    }
}

} // namespace
