#include "support/errors.hpp"

#include <keel/text/fonts.hpp>

namespace {

using keel::Grapheme;
using keel::TextLabel;
using testing::ElementsAre;

class Graphemes : public testing::Test {
public:
    std::vector<Grapheme> of(const TextLabel& label) {
        const auto found = fonts.graphemes(label);
        return {found.begin(), found.end()};
    }
    std::vector<std::string> pieces(const std::string& text) {
        std::vector<std::string> all;
        for (const Grapheme& one : of({.text = text}))
            all.push_back(text.substr(one.begin, one.end - one.begin));
        return all;
    }
    float width(std::string text) { return fonts.measure({.text = std::move(text)}).size.x; }
    std::string cut(std::string text, float wrap_width, int max_lines = 1) {
        return std::string(
            fonts.shown_text({.text = std::move(text), .wrap_width = wrap_width, .max_lines = max_lines}));
    }

    keel::World world;
    keel::Fonts& fonts = keel::setup_fonts(world);
};

TEST_F(Graphemes, AreWhatAReaderTakesForCharacters) {
    EXPECT_THAT(pieces("e\u0301 \t\r\n🇵🇱🇯🇵👩\u200D🚀🤚🏽\xFF"),
                ElementsAre("e\u0301", " ", "\t", "\r\n", "🇵🇱", "🇯🇵", "👩\u200D🚀", "🤚🏽", "\xFF"));
    EXPECT_EQ(fonts.count_graphemes({.text = "e\u0301a"}), 2);
    EXPECT_THAT(pieces(""), ElementsAre());
}

TEST_F(Graphemes, StandWhereTheLabelIsAligned) {
    const TextLabel label{
        .text = "00\n0", .align = keel::TextAlign::Right, .vertical_align = keel::VerticalAlign::Bottom};
    const keel::Vec2 digit = fonts.measure({.text = "0"}).size;
    const auto all = of(label);
    ASSERT_EQ(all.size(), 4);
    EXPECT_LT(keel::length(all[0].rect.position + 2.0F * digit), 0.01);
    EXPECT_LT(keel::length(all[3].rect.position + digit), 0.01);
    EXPECT_LT(keel::length(all[3].rect.size - digit), 0.01);
    EXPECT_EQ(all[2].rect.size.x, 0);
    EXPECT_EQ(all[2].rect.position.x, 0);
    EXPECT_EQ(all[2].line, 0);
    EXPECT_EQ(all[3].line, 1);
}

TEST_F(Graphemes, ShareALigatureInReadingOrder) {
    const auto latin = of({.text = "fi"});
    EXPECT_FLOAT_EQ(latin[1].rect.position.x, width("fi") / 2);
    const auto arabic = of({.text = "لا"});
    EXPECT_FLOAT_EQ(arabic[0].rect.position.x, width("لا") / 2);
    EXPECT_EQ(arabic[1].rect.position.x, 0);
}

TEST_F(Graphemes, KnowTheirDirection) {
    const auto all = of({.text = "a אב"});
    EXPECT_FALSE(all[0].is_right_to_left);
    EXPECT_TRUE(all[2].is_right_to_left);
    EXPECT_GT(all[2].rect.position.x, all[3].rect.position.x);
}

TEST_F(Graphemes, IsolatesAreUnseenAndKeepANameFromReorderingItsSentence) {
    const std::string isolated = "\xE2\x81\xA8"
                                 "אב"
                                 "\xE2\x81\xA9"
                                 ": 12";
    EXPECT_FLOAT_EQ(width(isolated), width("אב: 12"));
    const auto all = of({.text = isolated});
    ASSERT_EQ(all.size(), 6);
    EXPECT_TRUE(all[0].is_right_to_left);
    EXPECT_GT(all[5].rect.position.x, all[0].rect.position.x);
    EXPECT_LT(of({.text = "אב: 12"})[5].rect.position.x, of({.text = "אב: 12"})[0].rect.position.x);
}

TEST_F(Graphemes, WhatDoesNotFitEndsInAnEllipsis) {
    EXPECT_EQ(cut("00 0000", width("00 0000")), "00 0000");
    EXPECT_EQ(cut("00 00000", width("00 00…") + 1), "00 00…");
    EXPECT_EQ(cut("00 00000", width("00 …") + 1), "00…");
    EXPECT_EQ(cut("0000 0000 0000", width("0000") + 1, 2), "0000 00…");
    EXPECT_EQ(cut("a\nb\nc", 0, 2), "a\nb…");
    EXPECT_EQ(cut("a\n ", 0), "a");
    EXPECT_EQ(cut("abc", 1), "…");
    EXPECT_EQ(cut("x\u0301x\u0301x\u0301x\u0301", width("x…") + 1), "x\u0301…");
    EXPECT_TRUE(fonts.is_truncated({.text = "a\nb", .max_lines = 1}));
    EXPECT_FALSE(fonts.is_truncated({.text = "a\nb", .max_lines = 2}));
    EXPECT_THAT(support::error_of([&] { cut("a", 0, -1); }), support::mentions("max_lines", "-1"));
}

TEST_F(Graphemes, AnEllipsisFitsAndStandsWhereTheParagraphEnds) {
    for (int room = 30; room < 150; ++room) {
        TextLabel label{
            .text = "مرحبا abc بالعالم كله", .wrap_width = static_cast<float>(room), .max_lines = 1};
        EXPECT_LE(fonts.measure(label).size.x, label.wrap_width + 0.1F);
        EXPECT_EQ(of(label).back().rect.position.x, 0);
        label.text = "abc שלום שלום שלום";
        const keel::Rect last = of(label).back().rect;
        EXPECT_NEAR(last.position.x + last.size.x, fonts.measure(label).size.x, 0.01);
    }
}

} // namespace
