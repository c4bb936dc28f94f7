#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/text/fonts.hpp>

namespace {

using keel::Font;
using keel::TextLabel;
using support::error_of;
using support::mentions;

/// A bare world: no window, and no OpenGL.
class Measuring : public testing::Test {
public:
    float width(std::string text, keel::Handle<Font> font = {}) {
        return fonts.measure({.text = std::move(text), .font = font}).size.x;
    }
    keel::TextMetrics wrapped(std::string text, float wrap_width) {
        return fonts.measure({.text = std::move(text), .wrap_width = wrap_width});
    }
    keel::Handle<Font> system_font(const std::string& name) {
        return assets.load_or_throw<Font>(KEEL_FONT_FOLDER "/" + name);
    }

    keel::World world;
    keel::Fonts& fonts = keel::setup_fonts(world);
    keel::Assets& assets = world.resource<keel::Assets>();
};

TEST_F(Measuring, GivesTheFontsOwnMetrics) {
    // DejaVu Sans has 2048 units to the em, digits 1303 wide, an ascent of 1901 and a descent of 483.
    const keel::TextMetrics metrics = fonts.measure({.text = "000", .size = 2048});
    EXPECT_NEAR(metrics.size.x, 3 * 1303, 0.1);
    EXPECT_NEAR(metrics.size.y, 1901 + 483, 0.1);
    EXPECT_NEAR(metrics.baseline, 1901, 0.1);
    EXPECT_EQ(metrics.lines, 1);
    EXPECT_EQ(fonts.measure({}).size.x, 0);
}

TEST_F(Measuring, LettersKernJoinAndTakeAccents) {
    EXPECT_LT(width("AV"), width("A") + width("V") - 1);
    EXPECT_LT(width("ببب"), 3 * width("ب") * 0.8F);
    EXPECT_EQ(width("e\u0301"), width("é"));
}

TEST_F(Measuring, EveryKindOfNewlineEndsOneLine) {
    const keel::TextMetrics plain = fonts.measure({.text = "one\nthree\n"});
    EXPECT_EQ(plain.lines, 3);
    EXPECT_EQ(plain.size.x, width("three"));
    for (const char* text :
         {"one\r\nthree\r\n", "one\rthree\r", "one\u2028three\u2029", "one\n\uFEFFthree\n"})
        EXPECT_EQ(fonts.measure({.text = text}).size, plain.size);
    EXPECT_EQ(width("a\tb"), width("a    b"));

    const float line = fonts.measure({.text = "one"}).size.y;
    EXPECT_NEAR(fonts.measure({.text = "one\ntwo", .line_spacing = 2}).size.y, 3 * line, 0.01);
}

TEST_F(Measuring, WrapsBetweenWordsAndDropsTheSpaces) {
    const float two_words = width("word word");
    EXPECT_EQ(wrapped("word word", two_words).lines, 1);
    const keel::TextMetrics metrics = wrapped("word word   word word word", two_words + 1);
    EXPECT_EQ(metrics.lines, 3);
    EXPECT_EQ(metrics.size.x, two_words);
    EXPECT_EQ(wrapped("مرحبا مرحبا مرحبا", width("مرحبا مرحبا") + 1).lines, 2);
}

TEST_F(Measuring, WrapsByUnicodesRules) {
    EXPECT_EQ(wrapped("well-known", width("well-known") - 1).size.x, width("known"));
    EXPECT_EQ(wrapped("a 100\u00A0km", width("a 100\u00A0km") - 1).size.x, width("100\u00A0km"));
}

TEST_F(Measuring, SmallKanaAndTheirLikeNeverBeginALine) {
    // The built-in font lacks these, so each is a box of one width.
    const float box = width("日");
    for (const std::string small : {"ょ", "ッ", "ー", "ㇰ", "ｯ", "ｰ", "、", "\u3000"})
        EXPECT_LT(wrapped("日日日" + small, 3.1F * box).size.x, 2.9F * box) << small;
    EXPECT_NEAR(wrapped("日日日よ", 3.1F * box).size.x, 3 * box, 0.01);
}

TEST_F(Measuring, WhatReadsAsOneSymbolStaysTogether) {
    for (const std::string whole : {"🇵🇱", "🦊\u200D🦊", "🤚🏽", "US$", "so!…"}) {
        const std::string text = "i " + whole;
        EXPECT_EQ(wrapped(text, width(text) - 1).size.x, width(whole)) << whole;
    }
    EXPECT_EQ(wrapped("i 🇵🇱🇯🇵", width("i 🇵🇱🇯")).size.x, width("i 🇵🇱"));
    EXPECT_EQ(wrapped("i 🦊🦊", width("i 🦊") + 1).size.x, width("i 🦊"));
}

TEST_F(Measuring, ASoftHyphenTakesRoomOnlyWhereALineBreaksAtIt) {
    EXPECT_EQ(width("Wasser\u00ADfall"), width("Wasserfall"));
    EXPECT_EQ(wrapped("Wasser\u00ADfall", width("Wasser-")).size.x, width("Wasser-"));
    EXPECT_EQ(wrapped("Wasser\u00AD fall", width("Wasser-")).size.x, width("Wasser"));
    EXPECT_EQ(wrapped("im Wasser\u00AD", width("Wasser-")).size.x, width("Wasser"));
    EXPECT_EQ(wrapped("Schif\u00ADflein", width("Schif-")).size.x, width("Schif-")) << "in a ligature";
    EXPECT_EQ(wrapped("im Wa\u00ADs", width("im Wa") + 1).size.x, width("Was")) << "no room for the hyphen";
}

TEST_F(Measuring, NoLineIsWiderThanTheWrapWidth) {
    for (int limit = 35; limit < 300; ++limit) {
        const auto room = static_cast<float>(limit);
        EXPECT_LE(wrapped("Die Auf\u00ADla\u00ADge der Was\u00ADser\u00ADwaa\u00ADge", room).size.x,
                  room + 0.1F);
    }
    EXPECT_EQ(wrapped("a b  c", 1).lines, 3);
}

TEST_F(Measuring, AWordLongerThanTheLineIsCutButKeepsItsAccents) {
    EXPECT_EQ(wrapped("0000000", width("000") + 1).lines, 3);
    EXPECT_EQ(wrapped("x\u0301x\u0301x\u0301", 1).lines, 3);
}

TEST_F(Measuring, AMissingCharacterComesFromAFallbackThenTheBuiltInFont) {
    const auto mono = system_font("DejaVuSansMono.ttf");
    const auto bold = system_font("DejaVuSans-Bold.ttf");
    ASSERT_NE(width("ש", bold), width("ש"));
    EXPECT_EQ(width("ש", mono), width("ש"));

    const float narrow = width("i", mono);
    fonts.set_fallbacks({bold});
    EXPECT_FLOAT_EQ(width("iש", mono), narrow + width("ש", bold));
}

TEST_F(Measuring, InvalidBytesBecomeReplacementCharacters) {
    EXPECT_EQ(width("a\xFFz"), width("a\uFFFDz"));
    EXPECT_EQ(width("z\xC3"), width("z\uFFFD"));
    EXPECT_GT(width(std::string("a\0z", 3)), width("az"));
}

TEST_F(Measuring, ABrokenFontIsReportedAndStoodInFor) {
    const support::ScratchFolder folder;
    const std::string whole = support::read_file(KEEL_FONT_FOLDER "/DejaVuSansMono.ttf");
    for (const auto& [name, bytes] : {std::pair{"text.ttf", std::string("not a font")},
                                      {"empty.TTF", ""},
                                      {"cut.ttf", whole.substr(0, 2000)}}) {
        support::write_file(folder / name, bytes);
        const auto path = folder / name;
        keel::Handle<Font> font;
        EXPECT_THAT(support::log_of([&] { font = assets.load<Font>(path); }), mentions(name, "font"));
        EXPECT_EQ(width("Wim", font), width("Wim"));
    }
}

TEST_F(Measuring, SenselessFieldsAndHugeTextsAreRefusedByName) {
    EXPECT_THAT(error_of([&] { fonts.measure({.size = -1}); }), mentions("TextLabel.size", "-1"));
    EXPECT_THAT(error_of([&] { fonts.measure({.wrap_width = NAN}); }), mentions("wrap_width"));
    EXPECT_THAT(error_of([&] { width(std::string(keel::MAX_TEXT_BYTES + 1, 'x')); }), mentions("65536"));
}

TEST_F(Measuring, AShapeIsKeptWhileItIsUsedAndThenForgotten) {
    for (int frame = 0; frame < 300; ++frame) {
        fonts.measure({.text = "kept", .size = static_cast<float>(frame)});
        world.tick();
    }
    EXPECT_EQ(fonts.shaped_count(), 1);
    for (int frame = 0; frame < 300; ++frame) world.tick();
    width("kept");
    EXPECT_EQ(fonts.shaped_count(), 2);
}

} // namespace
