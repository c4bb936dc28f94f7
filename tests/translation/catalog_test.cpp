#include "translator.hpp"

namespace translator {
namespace {

using namespace keel;
using support::mentions;
using testing::ElementsAre;

std::string refusal_of(const std::string& po) {
    return support::error_of([&] { parse_catalog(po, "de.po"); });
}

std::vector<std::string> faults_of(const std::string& po) {
    std::vector<std::string> faults;
    for (const auto& [line, message] : parse_catalog(po, "de.po").faults)
        faults.push_back(std::to_string(line) + ": " + message);
    return faults;
}

std::string as_on_windows(const std::string& text) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : text) saved += c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
}

TEST(Catalogs, AFileReadsAsPoeditSavesItOnAnySystem) {
    for (const std::string& po : {polish(), as_on_windows(polish())}) {
        Translator translate;
        const Catalog catalog = translate.add(po);
        translate.translations.set_language("pl");
        EXPECT_EQ(catalog.language, (Language{"pl", "Polski"}));
        EXPECT_EQ(catalog.entries, 10);
        EXPECT_EQ(catalog.fuzzy, 1);
        EXPECT_EQ(catalog.untranslated, 1);
        EXPECT_TRUE(catalog.faults.empty());

        EXPECT_EQ(translate(tr("Hello, {name}", {{"name", tr("Sword")}})), "Cześć, Miecz");
        EXPECT_EQ(translate(tr("Open") + tr_in("door", "Open") + tr_in("", "Open")), "OtwórzOtwarteOtwarty");
        EXPECT_EQ(translate(tr("First line\nSecond line")), "Pierwszy wiersz\nDrugi wiersz");
        EXPECT_EQ(translate(tr_plural("{n} coin", "{n} coins", 1)), "Jedna moneta");
        EXPECT_EQ(translate(tr_plural("{n} coin", "{n} coins", 22)), "22 monety");
        EXPECT_EQ(translate(tr_plural("{n} coin", "{n} coins", 112)), "112 monet");
    }
}

TEST(Catalogs, FuzzyEmptyObsoleteAndMissingEntriesShowTheSource) {
    const Translator translate(polish());
    for (const char* source : {"Save", "Quit", "Old", "Never seen"}) EXPECT_EQ(translate(tr(source)), source);
    EXPECT_EQ(translate(tr_in("chest", "Open")), "Open");
    EXPECT_EQ(translate(tr_plural("Sword", "{n} swords", 22)), "22 swords");

    const Translator half(header("de") +
                          "msgid \"a\"\nmsgid_plural \"as\"\nmsgstr[0] \"x\"\nmsgstr[1] \"\"\n");
    EXPECT_EQ(half(tr_plural("a", "as", 1) + tr_plural("a", "as", 2)), "xas");
}

TEST(Catalogs, EveryEscapeIsUndone) {
    const Translator translate(header("de") + entry("a", R"(.\n\t\r\a\b\f\v\\\"\101\1012\x41\xc3" "\xA4)"
                                                         "\\\n."));
    EXPECT_EQ(translate(tr("a")), ".\n\t\r\a\b\f\v\\\"AA2Aä.");
}

TEST(Catalogs, ASyntaxErrorNamesItsLine) {
    const std::string start = header("de") + entry("a", "b");
    EXPECT_THAT(refusal_of(start + "msgid \"c\nmsgstr \"d\""), mentions("de.po:14:", "closing quote"));
    EXPECT_THAT(refusal_of(as_on_windows(start + entry("c", R"(C:\games)"))),
                mentions("de.po:15:", "escape"));
    EXPECT_THAT(refusal_of(start + entry("c", R"(say "hi" now)")), mentions("de.po:15:", "hi"));
    EXPECT_THAT(refusal_of(start + "msgid \"c\"\n\n" + entry("d", "e")), mentions("de.po:14:", "no msgstr"));
    EXPECT_THAT(refusal_of(start + "<<<<<<< HEAD\n"), mentions("de.po:14:", "<<<<<<< HEAD"));
    EXPECT_THAT(refusal_of(start + plural_entry(1) + "msgstr[2] \"\""), mentions("de.po:17:", "msgstr[1]"));
}

TEST(Catalogs, AnotherEncodingIsReadRightOrRefusedWithTheWayToConvertIt) {
    const std::string latin = header("de", "nplurals=1; plural=0;", "ISO-8859-1");
    EXPECT_EQ(Translator(latin + entry("a", "b"))(tr("a")), "b");
    // These two bytes would also be valid UTF-8, for another letter.
    for (const char* text : {"\xE4", "\xC3\xA4", R"(\344)"})
        EXPECT_THAT(refusal_of(latin + entry("a", text)), mentions("de.po:7:", "msgconv --to-code=UTF-8"));
    EXPECT_THAT(refusal_of(header("ja", "nplurals=1; plural=0;", "Shift_JIS") + entry("a", "\x95\\")),
                mentions("de.po:7:", "msgconv"));
    EXPECT_THAT(refusal_of(header("de") + entry("a", "\xE4")), mentions("de.po:13:", "UTF-8", "iconv"));
    EXPECT_THAT(refusal_of("\xFF\xFEm"), mentions("de.po:1:", "UTF-16", "iconv"));
    EXPECT_EQ(Translator(header("de", "nplurals=1; plural=0;", "CHARSET") + entry("a", "ä"))(tr("a")), "ä");
}

TEST(Catalogs, TheLanguageIsTheHeadersOrElseTheFileNames) {
    EXPECT_EQ(parse_catalog(header("pt-br"), "de.po").language, (Language{"pt_BR", "Português (Brasil)"}));
    EXPECT_EQ(parse_catalog(header(""), "text/de_AT.po").language, (Language{"de_AT", "Deutsch (AT)"}));
    EXPECT_EQ(parse_catalog("", "v1.2/game.sr@latin.po").language.code, "sr@latin");
    EXPECT_EQ(parse_catalog("", "locale/uk/LC_MESSAGES/game.po").language.code, "uk");
    EXPECT_EQ(parse_catalog(header(R"(tok\nX-Language-Name: toki pona)"), "a.po").language.name, "toki pona");
    EXPECT_THAT(support::error_of([] { parse_catalog(header(""), "messages.po"); }),
                mentions("messages.po:5:", "Language: pl"));
}

TEST(Catalogs, AFaultyTranslationIsNamedAndFallsBackAlone) {
    const std::string po = header("de") + entry("{a}", "x {b} {b}") + entry("b {a}", "{a") +
                           entry("c", R"(x\n)") + entry("d {a}", "gut {{}}") + entry("d {a}", "again") +
                           plural_entry(3) + "#, fuzzy\n" + entry("e", "{z}");
    EXPECT_THAT(faults_of(po),
                ElementsAre(mentions("13: ", "{b}"), mentions("15: ", "brace"), mentions("17: ", "ends with"),
                            mentions("20: ", "line 18"), mentions("24: ", "nplurals=2")));
    const Translator translate(po);
    EXPECT_EQ(translate(tr("{a}", {{"a", 1}, {"b", 2}})), "1");
    EXPECT_EQ(translate(tr("b {a}", {{"a", 1}})), "b 1");
    EXPECT_EQ(translate(tr("d {a}", {{"a", 1}})), "gut {}");
    EXPECT_EQ(translate(tr_plural("one", "many", 2)), "many");
}

TEST(Catalogs, AFaultyPluralRuleCostsOnlyThePlurals) {
    std::string long_sum = "n";
    for (int term = 0; term < 100'000; ++term) long_sum += "+n";
    const std::vector<std::pair<std::string, std::string>> rules{
        {"1 / (n - 7) > 0", "divides by zero when n is 7"},
        {"n", "gives 2 when n is 2"},
        {"n ? 1", "a colon"},
        {"n = 1", "an operator"},
        {std::string(100'000, '('), "nested"},
        {std::string(100'000, '!'), "nested"},
        {long_sum, "terms"}};
    for (const auto& [rule, cause] : rules) {
        const std::string po =
            header("de", "nplurals=2; plural=" + rule + ";") + plural_entry(2) + entry("a", "b");
        EXPECT_THAT(faults_of(po), ElementsAre(mentions("10: ", cause)));
        EXPECT_EQ(Translator(po)(tr_plural("one", "many", 2) + tr("a")), "manyb");
    }
    EXPECT_THAT(faults_of(plural_entry(2)), ElementsAre(mentions("3: ", "no Plural-Forms")));
}

TEST(Catalogs, ARuleThatFailsOnlyForALargeCountFallsBackThere) {
    const Translator translate(header("de", "nplurals=2; plural=n == 5000 ? 9 : n % (n - 2000) > 0;") +
                               plural_entry(2));
    EXPECT_EQ(translate(tr_plural("one", "many", 3)), "form 1");
    EXPECT_EQ(translate(tr_plural("one", "many", 2000)), "many");
    EXPECT_EQ(translate(tr_plural("one", "many", 5000)), "many");
}

} // namespace
} // namespace translator
