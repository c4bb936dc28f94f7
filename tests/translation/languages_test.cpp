#include "translator.hpp"

#include <keel/app/app.hpp>

#include <array>
#include <thread>

namespace translator {
namespace {

using namespace keel;
using support::error_of;
using support::log_of;
using support::mentions;
using support::write_file;
using testing::ElementsAre;

TEST(Languages, TheNearestLanguageIsChosen) {
    Translator translate;
    for (const char* code : {"pl", "pt_BR", "en_GB", "zh_CN", "zh_TW", "de_AT", "de", "nb", "sr", "sr@latin"})
        translate.add(header(code));
    const std::vector<std::pair<std::string, std::string>> choices{{"pl_PL.UTF-8", "pl"},
                                                                   {"pt", "pt_BR"},
                                                                   {"pt-PT", "pt_BR"},
                                                                   {"en_US", "en"},
                                                                   {"en-gb", "en_GB"},
                                                                   {"zh", "zh_CN"},
                                                                   {"zh_HK", "zh_TW"},
                                                                   {"zh-Hant", "zh_TW"},
                                                                   {"zh-Hans-TW", "zh_CN"},
                                                                   {"de_CH", "de"},
                                                                   {"de_AT@euro", "de_AT"},
                                                                   {"no", "nb"},
                                                                   {"sr_RS", "sr"},
                                                                   {"sr-Latn-RS", "sr@latin"},
                                                                   {"fi", "en"},
                                                                   {"no such thing", "en"},
                                                                   {"", "en"}};
    for (const auto& [wanted, shown] : choices) {
        translate.translations.set_language(wanted);
        EXPECT_EQ(translate.translations.language(), shown) << wanted;
        EXPECT_EQ(translate.translations.requested_language(), wanted);
    }
}

TEST(Languages, ARegionFallsBackToThePlainLanguageAndTheLaterCatalogWins) {
    Translator translate;
    translate.translations.set_language("de_AT");
    translate.add(header("de_AT") + entry("a", "1"));
    translate.add(header("de") + entry("a", "2") + entry("b", "2") + entry("c", "2"));
    translate.add(header("de") + entry("c", "3") + entry("b", ""));
    translate.add(header("de_CH") + entry("d", "4"));
    const std::string text = tr("a") + tr("b") + tr("c") + tr("d");
    EXPECT_EQ(translate(text), "123d");
    translate.translations.set_language("de");
    EXPECT_EQ(translate(text), "223d");
    EXPECT_THAT(translate.translations.languages(),
                ElementsAre(Language{"en", "English"}, Language{"de_AT", "Deutsch (AT)"},
                            Language{"de", "Deutsch"}, Language{"de_CH", "Deutsch (CH)"}));
}

TEST(Languages, TheVersionRisesWithEachChangeAndTheDirectionFollows) {
    Translator translate;
    Translations& translations = translate.translations;
    const std::uint64_t at_first = translations.version();
    translate.add(header("ar"));
    const std::uint64_t with_arabic = translations.version();
    EXPECT_GT(with_arabic, at_first);
    translations.set_language("en_US");
    EXPECT_EQ(translations.version(), with_arabic);
    EXPECT_FALSE(translations.is_right_to_left());
    translations.set_language("ar_EG");
    EXPECT_GT(translations.version(), with_arabic);
    EXPECT_TRUE(translations.is_right_to_left());
}

TEST(Languages, SetUpCallsAddUpAndABadFileIsOnlyLogged) {
    const support::ScratchFolder folder;
    write_file(folder / "pl.po", polish());
    write_file(folder / "de.po", entry("Hi, {name}", "Hallo, {nmae}"));
    write_file(folder / "fi.po", "\nmsgid");
    World world;
    setup_assets(world, {.folder = folder.path()});
    Translations& translations = setup_translations(world, {.files = {"pl.po"}, .source_language = "fr"});
    EXPECT_THAT(log_of([&] { setup_translations(world, {.files = {"pl.po", "de.po", "fi.po", "gone.po"}}); }),
                mentions("de.po: line 2", "{nmae}", "fi.po:2:", "gone.po"));
    EXPECT_THAT(translations.languages(),
                ElementsAre(Language{"fr", "Français"}, Language{"pl", "Polski"}, Language{"de", "Deutsch"}));
    translations.set_language("de");
    EXPECT_EQ(translations.translate(tr("Hi, {name}", {{"name", "Ola"}})), "Hi, Ola");
    EXPECT_THAT(error_of([&] { setup_translations(world, {.source_language = "English"}); }),
                mentions("English"));
}

TEST(Languages, ASavedFileTakesEffectAndABrokenOneKeepsTheLastGood) {
    const support::ScratchFolder folder;
    write_file(folder / "de.po", entry("a", "first"));
    App app({.headless = true});
    Assets& assets = setup_assets(app, {.folder = folder.path(), .hot_reload = true});
    Translations& translations = setup_translations(app, {.files = {"de.po"}});
    translations.set_language("de");
    const auto play_until = [&](const auto& is_done) {
        for (int tries = 0; tries < 2000 && !is_done(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            app.frame(FIXED_DT);
        }
    };
    const std::uint64_t version = translations.version();
    write_file(folder / "de.po", entry("a", "second"));
    play_until([&] { return translations.translate(tr("a")) == "second"; });
    EXPECT_GT(translations.version(), version);

    write_file(folder / "de.po", "msgid");
    const auto handle = assets.load<Catalog>("de.po");
    EXPECT_THAT(log_of([&] { play_until([&] { return !assets.error(handle).empty(); }); }),
                mentions("de.po:1:"));
    EXPECT_EQ(translations.translate(tr("a")), "second");
}

TEST(Languages, ACatalogFromTheBackgroundArrivesAndAnUnloadedOneLeaves) {
    App app({.headless = true});
    Assets& assets = setup_assets(app, {.folder = KEEL_SOURCE_DIR "/tests/translation"});
    Translations& translations = setup_translations(app);
    translations.set_language("pl");
    const auto handle = assets.load_async<Catalog>("pl.po");
    translations.add(handle);
    assets.finish_loading();
    app.frame(FIXED_DT);
    EXPECT_EQ(translations.translate(tr("Sword")), "Miecz");
    assets.unload(handle);
    app.frame(FIXED_DT);
    EXPECT_EQ(translations.translate(tr("Sword")), "Sword");
}

TEST(Languages, ATickCanMakePhrasesButLearnsNothingOfTheLanguage) {
    Translator translate(polish());
    std::string made;
    translate.world.system(Phase::Update, [&](World& world) {
        made = tr("Sword");
        EXPECT_EQ(source_text(made), "Sword");
        const Translations& known = world.resource<Translations>();
        EXPECT_THAT(error_of([&] { known.translate(made); }), mentions("Translations::translate"));
        EXPECT_THAT(error_of([&] { known.language(); }), mentions("simulation"));
        EXPECT_THAT(error_of([&] { known.languages(); }), mentions("simulation"));
        EXPECT_THAT(error_of([&] { known.requested_language(); }), mentions("simulation"));
        EXPECT_THAT(error_of([&] { known.is_right_to_left(); }), mentions("simulation"));
        EXPECT_THAT(error_of([&] { known.version(); }), mentions("simulation"));
    });
    translate.world.tick();
    EXPECT_EQ(translate(made), "Miecz");
    EXPECT_THAT(error_of([&] {
                    translate.world.system(Phase::Update, [](const Translations&) {});
                    translate.world.tick();
                }),
                mentions("Translations"));
}

} // namespace
} // namespace translator
