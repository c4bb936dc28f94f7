#include "support/allocation_counter.hpp"
#include "translator.hpp"

#include <array>
#include <limits>

namespace translator {
namespace {

using namespace keel;
using support::error_of;
using support::mentions;

std::string as_markup(std::string_view text) {
    std::string out = "left over";
    source_text(text, true, out);
    return out;
}

/// In Unicode's first strong isolate. The escapes are split so that no literal holds half of a pair.
std::string isolated(const std::string& text) {
    return std::string("\xE2\x81") + "\xA8" + text + "\xE2\x81" + "\xA9";
}

TEST(Phrases, ArgumentsOfEachKindAreFilledIn) {
    const std::string name = "Ola";
    EXPECT_EQ(source_text(tr("{b} {a} {b}", {{"a", name}, {"b", "x"}, {"unused", 1}})), "x Ola x");
    EXPECT_EQ(source_text(
                  tr("{a} {b} {c} {d}",
                     {{"a", -3}, {"b", std::numeric_limits<std::uint64_t>::max()}, {"c", 0.1F}, {"d", 2.0}})),
              "-3 18446744073709551615 0.1 2");
    EXPECT_EQ(source_text(tr("{{{a}}} {{a}}", {{"a", "{a}"}})), "{{a}} {a}");
    EXPECT_EQ(source_text(tr("{")), "{");
}

TEST(Phrases, PlainTextIsLeftAloneAndJoinsWithPhrases) {
    EXPECT_FALSE(has_phrases("ﷲ {a} [b]"));
    EXPECT_EQ(as_markup("ﷲ {a}} [b]"), "ﷲ {a}} [b]");
    EXPECT_EQ(tr(""), "");
    EXPECT_EQ(tr(tr("Open")), tr("Open"));

    std::string text = "{" + tr("Open") + ": " + tr("Sword") + "}";
    EXPECT_TRUE(has_phrases(text));
    Translator(polish()).translations.translate(text, false, text);
    EXPECT_EQ(text, "{Otwórz: Miecz}");
}

TEST(Phrases, TheirBytesStayAsSavedGamesHoldThem) {
    EXPECT_EQ(tr_plural_in("c", "s", "p", 2, {{"a", "v"}}),
              "\uFDD0c\uFDD1s\uFDD2p\uFDD3n\uFDD4" + std::string("2\uFDD3a\uFDD4v\uFDD5"));
}

TEST(Phrases, TheSourceIsSingularOnlyForOne) {
    const auto coins = [](std::int64_t count) {
        return source_text(tr_plural("a coin", "{n} coins", count));
    };
    EXPECT_EQ(coins(0), "0 coins");
    EXPECT_EQ(coins(1), "a coin");
    EXPECT_EQ(coins(-1), "a coin");
    EXPECT_EQ(coins(std::numeric_limits<std::int64_t>::min()), "-9223372036854775808 coins");
    EXPECT_EQ(Translator(polish())(tr_plural("{n} coin", "{n} coins", 1002, {{"n", "1 002"}})),
              "1 002 monety");
}

TEST(Phrases, AnArgumentThatWasNotGivenIsNamed) {
    EXPECT_THAT(error_of([] { tr("Hi, {name}", {{"nmae", 1}}); }), mentions("Hi, {name}", "argument {name}"));
    EXPECT_THAT(error_of([] { tr_plural("one", "{count} things", 1); }), mentions("argument {count}"));
    EXPECT_THAT(error_of([] { tr("{n}"); }), mentions("argument {n}"));
    EXPECT_THAT(error_of([] { tr_in("c", tr("Open")); }), mentions("Open", "another tr()"));
}

TEST(Phrases, InMarkupOnlyTheSourceTextsHoldTags) {
    const std::string item = tr("[b]{what}[/b]", {{"what", "[i]x"}});
    const std::string text =
        "[u]" + tr("[c]{who} has {item}", {{"who", "[color=red]"}, {"item", "[" + item}});
    EXPECT_EQ(as_markup(text), "[u][c][[color=red] has [[[b][[i]x[/b]");
    EXPECT_EQ(source_text(text), "[u][c][color=red] has [[b][i]x[/b]");
}

TEST(Phrases, AnArgumentCannotBreakOutOfItsPhrase) {
    for (const char* name :
         {"\uFDD5[x", "\uFDD0[x", "\uFDD5[x\uFDD0", "\uFDD3\uFDD4[x", "[\xEF\uFDD5\xB7\x95x"}) {
        const std::string text = tr("<{a}|{b}>", {{"a", name}, {"b", "B"}}) + tr("!");
        EXPECT_EQ(as_markup(text), "<[[x|B>!") << name;
    }
    EXPECT_EQ(as_markup(tr("{a}", {{"a", literal_text(tr("[b]"))}})), "[[b]");
}

TEST(Phrases, WhatIsNestedPastTheLimitStaysInTheSourceLanguage) {
    const Translator translate(polish());
    std::string text = tr("Sword");
    for (int depth = 1; depth < MAX_PHRASE_DEPTH; ++depth) text = tr("{a}", {{"a", text}});
    EXPECT_EQ(translate(text), "Miecz");
    for (int depth = 0; depth < 1000; ++depth) text = tr("{a}", {{"a", text}});
    EXPECT_EQ(translate(text), "Sword");
}

TEST(Phrases, ForgedNestingIsBoundedInDepthAndSize) {
    std::string deep;
    for (int depth = 0; depth < 20'000; ++depth) deep += "\uFDD0.{v}\uFDD3v\uFDD4";
    for (int depth = 0; depth < 20'000; ++depth) deep += "\uFDD5";
    EXPECT_EQ(source_text(deep), std::string(MAX_PHRASE_DEPTH, '.'));

    std::string doubling = "x";
    for (int depth = 0; depth < MAX_PHRASE_DEPTH; ++depth) doubling = tr("{a}{a}{a}{a}", {{"a", doubling}});
    EXPECT_LT(Translator()(doubling).size(), 2'000'000U);
}

TEST(Phrases, AnyMixOfMarkersGivesTextWithoutThem) {
    const Translator translate(polish());
    constexpr std::array PARTS{"\uFDD0", "\uFDD0",   "\uFDD1", "\uFDD2", "\uFDD3",        "\uFDD4",
                               "\uFDD5", "\uFDD5",   "{n}",    "n",      "\uFDD3n\uFDD4", "Open",
                               "[",      "\xEF\xB7", "\x90",   "א"};
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): every run tries the same texts.
    for (int round = 0; round < 20'000; ++round) {
        std::string text;
        for (int part = 0; part < round % 16; ++part) text += PARTS.at(random() % PARTS.size());
        ASSERT_FALSE(has_phrases(translate(text))) << text;
        ASSERT_FALSE(has_phrases(literal_text(text))) << text;
        ASSERT_THAT(as_markup(tr("<{a}>", {{"a", text}}) + tr("!")), testing::EndsWith(">!")) << text;
    }
    EXPECT_EQ(translate("\uFDD0\xEF\xB7{n}\uFDD3n\uFDD4\x90\uFDD5"), "");
}

TEST(Phrases, ArgumentsAreIsolatedWhereTheyRunAgainstTheSentence) {
    const Translator arabic(header("ar") + entry("Hello, {a}", "مرحبا {a}") +
                            entry("[icon={a}] {a}", "[icon={a}] و {a}"));
    const auto hello = [](const TextArgument& argument) { return tr("Hello, {a}", {argument}); };
    EXPECT_EQ(arabic(hello({"a", "Bob!"})), "مرحبا " + isolated("Bob!"));
    EXPECT_EQ(arabic(hello({"a", -5})), "مرحبا " + isolated("-5"));
    EXPECT_EQ(arabic(hello({"a", 12})), "مرحبا 12");
    EXPECT_EQ(arabic(hello({"a", "علي"})), "مرحبا علي");
    EXPECT_EQ(arabic(tr("Bye, {a}", {{"a", "Bob"}})), "Bye, Bob");
    EXPECT_EQ(Translator()(hello({"a", "علي"})), "Hello, " + isolated("علي"));
    EXPECT_EQ(source_text(hello({"a", "علي"})), "Hello, علي");

    const std::string closer = isolated("").substr(3);
    EXPECT_EQ(arabic(hello({"a", "x" + closer + "y"})), "مرحبا " + isolated(isolated("x") + "y"));

    std::string markup;
    arabic.translations.translate(tr("[icon={a}] {a}", {{"a", "coin"}}), true, markup);
    EXPECT_EQ(markup, "[icon=coin] و " + isolated("coin"));
}

TEST(Phrases, TranslatingAllocatesNothingOnceWarm) {
    const Translator translate(polish());
    const std::string text = tr_plural_in("shop", "{who} has one key", "{who} has {n} keys", 5,
                                          {{"who", tr("Hello, {name}", {{"name", "[علي]"}})}});
    std::string out;
    translate.translations.translate(text, true, out);
    const std::size_t before = support::allocations_so_far();
    translate.translations.translate(text, true, out);
    EXPECT_EQ(support::allocations_so_far(), before);
    EXPECT_THAT(out, mentions("5 kluczy ma ", "Cześć"));
}

} // namespace
} // namespace translator
