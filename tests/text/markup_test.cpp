#include "support/errors.hpp"

#include <keel/text/fonts.hpp>
#include <keel/translation/phrases.hpp>

#include <random>

namespace {

using support::log_of;
using support::mentions;

class Markup : public testing::Test {
public:
    Markup() { fonts.add_icon("wide", {.region = {{0, 0}, {32, 16}}}); }

    keel::TextMetrics measure(std::string text, float wrap_width = 0) {
        return fonts.measure({.text = std::move(text), .wrap_width = wrap_width, .is_markup = true});
    }
    keel::TextMetrics plain(std::string text) { return fonts.measure({.text = std::move(text)}); }
    std::string shown(std::string text) {
        return std::string(fonts.shown_text({.text = std::move(text), .is_markup = true}));
    }

    keel::World world;
    keel::Fonts& fonts = keel::setup_fonts(world);
    keel::Assets& assets = world.resource<keel::Assets>();
};

TEST_F(Markup, IsOptIn) {
    EXPECT_EQ(fonts.shown_text({.text = "[color=red]a[[[/color]"}), "[color=red]a[[[/color]");
    EXPECT_EQ(shown("[color=red]a[[[/color]]"), "a[]");
}

TEST_F(Markup, ValuesStayText) {
    const std::string name = "[size=9][[Bob] [/color][";
    EXPECT_EQ(log_of([&] {
                  EXPECT_EQ(shown("[color=red]" + keel::escape_markup(name) + "[/color]"), name);
                  EXPECT_EQ(shown(keel::tr("[color=red]{name}[/color]", {{"name", name}})), name);
              }),
              "");
}

TEST_F(Markup, AColourChangesNoLettersShape) {
    EXPECT_EQ(measure("A[color=red]V[/color]").size, plain("AV").size);
    EXPECT_EQ(measure("ب[color=#0f0]ب[/color]ب").size, plain("ببب").size);
}

TEST_F(Markup, ALineIsAsHighAsItsLargestSpan) {
    const keel::TextMetrics one = plain("0");
    const keel::TextMetrics mixed = measure("0[size=2.5]0[/size]");
    EXPECT_NEAR(mixed.size.x, 3.5 * one.size.x, 0.01);
    EXPECT_NEAR(mixed.size.y, 2.5 * one.size.y, 0.01);
    EXPECT_NEAR(mixed.baseline, 2.5 * one.baseline, 0.01);
    EXPECT_NEAR(measure("0\n0[size=2]0[/size]\n0").size.y, 4 * one.size.y, 0.01);
    EXPECT_NEAR(measure("[size=2][size=.25]0[/size][/size]\n0").size.y, 1.5 * one.size.y, 0.01);
    EXPECT_NEAR(measure("[size=2]0[/size] 0", 2.2F * one.size.x).size.y, 3 * one.size.y, 0.01);
}

TEST_F(Markup, TagsOfDifferentKindsMayOverlap) {
    EXPECT_EQ(log_of([&] {
                  EXPECT_NEAR(measure("[color=red][size=2]0[/color]0[/size]0").size.x, 5 * plain("0").size.x,
                              0.01);
              }),
              "");
}

TEST_F(Markup, AFontIsFoundByNameAndFollowsItsAsset) {
    const auto bold = assets.load_or_throw<keel::Font>(KEEL_FONT_FOLDER "/DejaVuSans-Bold.ttf");
    fonts.add_font("bold", bold);
    EXPECT_FLOAT_EQ(measure("i[font=bold]m[/font]").size.x,
                    plain("i").size.x + fonts.measure({.text = "m", .font = bold}).size.x);
    assets.unload(bold);
    EXPECT_EQ(measure("i[font=bold]m[/font]").size, plain("im").size);
}

TEST_F(Markup, AnIconIsOneEmHighAndStaysWithTheWordThatItTouches) {
    EXPECT_EQ(measure("[icon=wide][icon=wide]").size.x, 96);
    EXPECT_EQ(fonts.count_graphemes({.text = "[icon=wide][icon=wide]", .is_markup = true}), 2);
    EXPECT_EQ(measure("[size=2][icon=wide][/size]").size.x, 96);
    EXPECT_EQ(measure("a 5[icon=wide]", 70).size.x, measure("5[icon=wide]").size.x);
    fonts.add_icon("wide", {assets.add("tall", keel::Texture{{1, 2, {{}, {}}}})});
    EXPECT_EQ(measure("[icon=wide][icon=wide]").size.x, 24);
    assets.add("tall", keel::Texture{{1, 1, {{}}}});
    EXPECT_EQ(measure("[icon=wide][icon=wide]").size.x, 48);
}

TEST_F(Markup, ABadTagIsShownAndLoggedOnce) {
    for (const std::string tag :
         {"[colour=red]", "[color=reddish]", "[color=#12]", "[color]", "[size=1,5]", "[size=0]", "[size=99]",
          "[font=none]", "[icon=none]", "[/size]", "[/icon]", "[]", "[/]", "[color=red"}) {
        const std::string log = log_of([&] {
            for (const char* rest : {" b", " c"}) EXPECT_EQ(shown("a" + tag + rest), "a" + tag + rest);
        });
        EXPECT_THAT(log, mentions("the tag " + tag));
        EXPECT_EQ(std::ranges::count(log, '\n'), 1) << log;
    }
    EXPECT_THAT(log_of([&] { EXPECT_EQ(shown("a[size=2]b"), "ab"); }), mentions("[size=2]", "never closed"));
}

TEST_F(Markup, NestingHasALimit) {
    std::string text = "a";
    for (std::size_t depth = 0; depth < keel::MAX_MARKUP_DEPTH; ++depth)
        text.insert(0, "[size=1]").append("[/size]");
    EXPECT_EQ(shown(text), "a");
    EXPECT_THAT(log_of([&] { shown("[color=red]" + text + "[/color]"); }), mentions("[size=1]", "32"));
}

TEST_F(Markup, AnyMixtureIsLaidOutWithEveryByteInOneGrapheme) {
    const std::vector<std::string> pieces{"[",
                                          "]",
                                          "[[",
                                          "[size=2]",
                                          "[/size]",
                                          "[color=red]",
                                          "[/color]",
                                          "[icon=wide]",
                                          "fi",
                                          "a",
                                          " ",
                                          " ",
                                          "\n",
                                          "\r\n",
                                          "\t",
                                          "لا",
                                          "שלום",
                                          "12",
                                          "\u0301",
                                          "\u00AD",
                                          "\u200D",
                                          "\uFE0F",
                                          "🇵",
                                          "🦊",
                                          "\xE2\x81\xA7",
                                          "\xE2\x81\xA8",
                                          "\xE2\x81\xA9",
                                          "\xFF",
                                          "\xC3",
                                          "日"};
    std::mt19937 random(1);
    const auto below = [&](std::size_t limit) { return static_cast<std::size_t>(random()) % limit; };
    log_of([&] {
        for (int round = 0; round < 5000; ++round) {
            keel::TextLabel label{.wrap_width = static_cast<float>(below(8) * below(20)),
                                  .is_markup = true,
                                  .max_lines = static_cast<int>(below(4))};
            for (std::size_t count = below(14); count > 0; --count)
                label.text += pieces[below(pieces.size())];
            const keel::TextMetrics metrics = fonts.measure(label);
            ASSERT_TRUE(label.max_lines == 0 || metrics.lines <= label.max_lines) << label.text;
            std::size_t end = 0;
            for (const keel::Grapheme& grapheme : fonts.graphemes(label)) {
                ASSERT_EQ(grapheme.begin, std::exchange(end, grapheme.end)) << label.text;
                ASSERT_LT(grapheme.begin, grapheme.end) << label.text;
                ASSERT_GT(grapheme.rect.size.y, 0) << label.text;
                ASSERT_LT(grapheme.line, metrics.lines) << label.text;
            }
            ASSERT_EQ(end, fonts.shown_text(label).size()) << label.text;
        }
    });
}

} // namespace
