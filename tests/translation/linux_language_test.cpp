#include <keel/app/app.hpp>
#include <keel/assets/assets.hpp>
#include <keel/translation/translations.hpp>

#include <gmock/gmock.h>

#include <array>

namespace {

using namespace keel;
using testing::ElementsAre;

/// Sets the variables that name the language and the display, and puts them back afterwards.
class LinuxLanguage : public testing::Test {
protected:
    static constexpr std::array NAMES{"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", "SDL_VIDEODRIVER"};
    using Values = std::array<std::string, NAMES.size()>;

    LinuxLanguage() {
        for (std::size_t i = 0; i < NAMES.size(); ++i) {
            if (const char* value = std::getenv(NAMES.at(i))) before_.at(i) = value;
        }
    }
    ~LinuxLanguage() override { set(before_); }

    static void set(const Values& values) {
        for (std::size_t i = 0; i < NAMES.size(); ++i) {
            if (values[i].empty())
                unsetenv(NAMES[i]);
            else
                setenv(NAMES[i], values[i].c_str(), 1);
        }
    }

private:
    Values before_;
};

TEST_F(LinuxLanguage, TheVariablesCountInGettextsOrder) {
    set({"fi:pt_BR::pl", "", "", "en_US.UTF-8"});
    EXPECT_THAT(system_languages(), ElementsAre("fi", "pt_BR", "pl", "en_US"));
    set({"", "pl_PL.UTF-8", "de_DE", "en_US"});
    EXPECT_THAT(system_languages(), ElementsAre("pl_PL"));
    set({"", "", "sr_RS.UTF-8@latin", "en_US"});
    EXPECT_THAT(system_languages(), ElementsAre("sr_RS@latin"));
    set({"pl", "C", "", "pl_PL"});
    EXPECT_THAT(system_languages(), ElementsAre());
}

TEST_F(LinuxLanguage, AGameInAWindowTakesTheFirstThatItHas) {
    set({"fi:pl:en", "", "", "fi_FI.UTF-8", "offscreen"});
    App app;
    setup_assets(app, {.folder = KEEL_SOURCE_DIR "/tests/translation"});
    Translations& translations = setup_translations(app, {.files = {"pl.po"}});
    EXPECT_EQ(translations.language(), "pl");
    translations.set_language("en");
    EXPECT_EQ(translations.language(), "en");
    translations.set_language("");
    EXPECT_EQ(translations.language(), "pl");
}

TEST_F(LinuxLanguage, AHeadlessGameIgnoresIt) {
    set({"pl", "pl_PL.UTF-8", "", ""});
    App app({.headless = true});
    setup_assets(app, {.folder = KEEL_SOURCE_DIR "/tests/translation"});
    const Translations& translations = setup_translations(app, {.files = {"pl.po"}});
    EXPECT_EQ(translations.languages().size(), 2U);
    EXPECT_EQ(translations.language(), "en");
}

} // namespace
