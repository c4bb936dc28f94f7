// Compares with the programs of GNU gettext.
#include "translator.hpp"

namespace translator {
namespace {

using namespace keel;

class LikeGettext : public testing::Test {
protected:
    /// Runs a shell script in the folder, and says whether it succeeded.
    bool run(const std::string& script) const {
        support::write_file(folder / "script.sh", script);
        const std::string command = "cd '" + folder.path().string() + "' && sh -e script.sh >out 2>errors";
        return std::system(command.c_str()) == 0; // NOLINT(cert-env33-c)
    }
    std::string read(const std::string& name) const { return support::read_file(folder / name); }

    /// What a script prints when gettext's programs use this file.
    std::string output_with(const std::string& po, const std::string& script) const {
        support::write_file(folder / "xx/LC_MESSAGES/game.po", po);
        EXPECT_TRUE(run("msgfmt --check -o xx/LC_MESSAGES/game.mo xx/LC_MESSAGES/game.po\n"
                        "export LC_ALL=en_US.UTF-8 LANGUAGE=xx TEXTDOMAIN=game TEXTDOMAINDIR=.\n" +
                        script))
            << read("errors");
        return read("out");
    }

    support::ScratchFolder folder;
};

bool is_free_of_faults(const std::string& po) {
    try {
        return parse_catalog(po, "de.po").faults.empty();
    } catch (const Error&) {
        return false;
    }
}

TEST_F(LikeGettext, MsgfmtAcceptsAndRejectsTheSameFiles) {
    const std::string sound = entry("a", "b");
    const std::vector<std::string> bodies{
        "",
        sound,
        R"(msgid"a"msgstr"b""c")",
        "  msgid\n\t\"a\"\n\n msgstr\n\n\"b\" # note",
        sound + sound,
        sound + entry("a", ""),
        sound + "#, fuzzy\n" + sound,
        sound + "msgctxt \"\"\n" + sound,
        sound + entry("", "x"),
        sound + "#~ msgid \"a\"\n#~ msgstr \"c\"\n",
        "#~ msgid \"a\"\n#~ msgstr \"c\"\n" + sound,
        "#~ msgid \"a\"\nmsgstr \"c\"\n",
        "#~ msgid \"a\"\n",
        "#~ a remark\n" + sound,
        "#~\n" + sound,
        "#| msgctxt \"c\"\n#| msgid \"old\"\n" + sound,
        "#~| msgid \"z\"\n#~ msgid \"a\"\n#~ msgstr \"c\"\n",
        "msgid \"a\"\n",
        "msgstr \"a\"\n",
        "msgid \"a\"\nmsgstr\n",
        "msgid \"a\"\nmsgstr 'b'\n",
        "msgid \"a\"\nmsgstr \"b",
        "msgid \"a\"\nmsgstr \"b\\",
        "msgid \"a\"\nmsgstr[0] \"b\"\n",
        "msgid \"a\"\nmsgid_plural \"b\"\nmsgstr \"c\"\n",
        "msgid \"a\"\nmsgid_plural \"b\"\n",
        "msgctxt \"c\"\nmsgctxt \"d\"\n" + sound,
        sound + "msgstr \"c\"\n",
        sound + "msgctxt \"c\"\n",
        sound + "rubbish\n",
        "MSGID \"a\"\nMSGSTR \"b\"\n",
        "msgid \"a\"\n# note\nmsgstr \"b\"\n",
        "msgid \"a\"\nmsgstr \"b\"\n# note\n\"c\"\n",
        "domain \"other\"\n" + sound,
        entry("a", R"(\q)"),
        entry("a", R"(\')"),
        entry("a", R"(\?)"),
        entry("a", R"(\8)"),
        entry("a", R"(\xg)"),
        entry("a", R"(\u00e4)"),
        entry("a", R"(\a\b\f\v\t\r\\\"\101\x41)"),
        entry("a", "b\\\nc"),
        entry("a", "b\nc"),
        entry("a", "\xE4"),
        entry("a", "\xC0\x80"),
        entry("a", "\xED\xA0\x80"),
        entry("a", "ä😀"),
        "# \xE4\n" + sound,
        entry(R"(a\004b)", "c"),
        entry(R"(a\n)", "b"),
        entry("a", R"(\nb)"),
        entry(R"(\na\n)", R"(\nb\n)"),
        entry(R"(a\n)", ""),
        "#, fuzzy\n" + entry(R"(a\n)", "b"),
        plural_entry(1),
        plural_entry(2),
        plural_entry(3),
        "#, fuzzy\n" + plural_entry(3),
        plural_entry(1) + "msgstr[2] \"x\"\n",
        plural_entry(1) + "msgstr[0] \"x\"\n",
        plural_entry(1) + "msgstr [ 1 ] \"x\"\n",
        plural_entry(1) + "msgstr[1] \"\"\n",
        plural_entry(1) + "msgstr[1] \"x\\n\"\n",
        "msgid \"a\"\nmsgid_plural \"b\\n\"\nmsgstr[0] \"c\"\nmsgstr[1] \"d\"\n",
        "#, python-brace-format\n" + entry("{a} {b}", "{b} {a}"),
        "#, python-brace-format\n" + entry("{a}", "{b}"),
        "#, python-brace-format\n" + entry("{a}", "{a")};
    std::vector<std::string> files{polish(), header("de", "nplurals=INTEGER; plural=EXPRESSION;") + sound};
    for (const std::string& body : bodies) files.push_back(header("de") + body);
    for (const char* rule : {"nplurals=2; plural=n>1",
                             "plural=n>1; nplurals=2;",
                             "nplurals= 2;plural= ! ! n ;",
                             "nplurals=2;",
                             "plural=n>1;",
                             "nplurals=two; plural=n>1;",
                             "nplurals=0; plural=0;",
                             "nplurals = 2; plural = n>1;",
                             "nplurals=2; plural=;",
                             "nplurals=2; plural=n;",
                             "nplurals=2; plural=0-1;",
                             "nplurals=2; plural=-1;",
                             "nplurals=2; plural=(n>1;",
                             "nplurals=2; plural=n>1);",
                             "nplurals=2; plural=n=1;",
                             "nplurals=2; plural=n&1;",
                             "nplurals=2; plural=n?1;",
                             "nplurals=2; plural=m>1;",
                             "nplurals=2; plural=n 1;",
                             "nplurals=2; plural=1/n;",
                             "nplurals=2; plural=n%0;",
                             "nplurals=2; plural=n && 1/n;",
                             "nplurals=2; plural=n==1000 ? 2 : n>1;",
                             "nplurals=2; plural=n==1001 ? 2 : n>1;"})
        files.push_back(header("de", rule) + plural_entry(2));

    ASSERT_TRUE(run("msgfmt --version")) << "install gettext";
    for (const std::string& po : files) {
        support::write_file(folder / "de.po", po);
        const bool is_accepted = run("msgfmt --check -o de.mo de.po");
        EXPECT_EQ(is_free_of_faults(po), is_accepted) << po.substr(po.find("Plural-Forms")) << '\n'
                                                      << read("errors");
    }
}

TEST_F(LikeGettext, NgettextPicksTheSameForms) {
    struct Rule {
        std::string language;
        int forms;
        std::string expression;
    };
    const std::vector<Rule> rules{
        {"ja", 1, "0"},
        {"de", 2, "(n != 1)"},
        {"fr", 2, "(n > 1)"},
        {"is", 2, "n%10!=1 || n%100==11"},
        {"cs", 3, "(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2"},
        {"pl", 3, "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"},
        {"ru", 3, "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"},
        {"lt", 3, "n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2"},
        {"lv", 3, "n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2"},
        {"ro", 3, "n==1 ? 0 : (n==0 || (n%100 > 0 && n%100 < 20)) ? 1 : 2"},
        {"es", 3, "n == 1 ? 0 : n != 0 && n % 1000000 == 0 ? 1 : 2"},
        {"sl", 4, "n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3"},
        {"he", 4, "n==1 ? 0 : n==2 ? 1 : n>10 && n%10==0 ? 2 : 3"},
        {"mt", 4, "n==1 ? 0 : n==0 || (n%100>1 && n%100<11) ? 1 : (n%100>10 && n%100<20) ? 2 : 3"},
        {"ga", 5, "n==1 ? 0 : n==2 ? 1 : n<7 ? 2 : n<11 ? 3 : 4"},
        {"ar", 6, "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5"},
        {"cy", 6, "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5"},
        // No language's: these try precedence, grouping and unsigned arithmetic.
        {"xx", 5, "(n - 3 - 2 + n * 7 / 2 / 3 % 4) % 5"},
        {"xx", 4, "!n + (n < 9 == n > 2) + (n == 1 || n > 4 && n < 3 < 1)"},
        {"xx", 3, "n > 3 ? n % 2 ? 0 : 1 : !n * 2"}};
    std::vector<std::int64_t> counts{99,  100, 101, 102,  103,  110,       111,          112,
                                     114, 121, 122, 1000, 1001, 2'000'000, 4'294'967'297};
    for (int count = 0; count <= 25; ++count) counts.push_back(count);

    for (const auto& [language, forms, expression] : rules) {
        const std::string po =
            header(language, "nplurals=" + std::to_string(forms) + "; plural=" + expression + ";") +
            plural_entry(forms);
        const Translator translate(po);
        std::string script;
        std::string ours;
        for (const std::int64_t count : counts) {
            script += "ngettext one many " + std::to_string(count) + "; echo\n";
            ours += translate(tr_plural("one", "many", count)) + "\n";
        }
        EXPECT_THAT(ours, testing::StartsWith("form"));
        EXPECT_EQ(ours, output_with(po, script)) << expression;
    }
}

TEST_F(LikeGettext, GettextFindsAndMissesTheSameEntries) {
    const std::string po = polish() + entry("Escapes", R"(\a\b\f\v\t\r\\\"\1012\x41 \303\244)");
    const Translator translate(po);
    std::string script = "gettext --context=door Open; gettext --context=chest Open; ngettext Cat Cats 22\n";
    std::string ours =
        translate(tr_in("door", "Open") + tr_in("chest", "Open") + tr_plural("Cat", "Cats", 22));
    for (const std::string source :
         {"Open", "Save", "Quit", "Old", "Sword", "First line\nSecond line", "Escapes"}) {
        script += "gettext '" + source + "'\n";
        ours += translate(tr(source));
    }
    EXPECT_EQ(ours, output_with(po, script));
}

TEST_F(LikeGettext, TheCommandsInTheManualCollectAndJoinEveryKindOfText) {
    const std::string manual = support::read_file(KEEL_SOURCE_DIR "/docs/translations.md");
    const std::size_t start = manual.find("xgettext --");
    ASSERT_NE(start, std::string::npos);
    support::write_file(folder / "src/main.cpp", R"cpp(
        // TRANSLATORS: said by the innkeeper
        auto a = keel::tr("Héllo, {name}", {{"name", tr("stranger")}, {"other", "not collected"}});
        auto b = tr_in("door", "Open");
        auto c = tr_plural("{n} coin", "{n} coins", count(1, 2));
        auto d = tr_plural_in("shop", "{n} key", "{n} keys", 3, {{"a", 1}});
        auto e = tr("50% of it");
    )cpp");
    support::write_file(folder / "prefix/share/keel/keel.pot", header("") + entry("Resume", ""));
    std::filesystem::create_directory(folder / "assets");
    ASSERT_TRUE(run("PREFIX=prefix\n" + manual.substr(start, manual.find("```", start) - start) +
                    R"(sed '/^msgstr\[/s/""/"{n}"/' assets/pl.po | msgen - | )"
                    "LC_ALL=C.UTF-8 msgfilter --keep-header -o filled.po sed 's/^/pl:/'"))
        << read("errors");

    const Catalog fresh = parse_catalog(read("assets/pl.po"), "new.po");
    EXPECT_EQ(fresh.untranslated, 7);
    EXPECT_TRUE(fresh.faults.empty());
    EXPECT_THAT(read("assets/pl.po"), support::mentions("said by the innkeeper"));
    EXPECT_THAT(read("assets/pl.po"), testing::Not(support::mentions(", c-format")));

    const Translator translate(read("filled.po"));
    EXPECT_EQ(translate(tr("Héllo, {name}", {{"name", tr("stranger")}})), "pl:Héllo, pl:stranger");
    EXPECT_EQ(translate(tr_in("door", "Open") + tr("Resume")), "pl:Openpl:Resume");
    EXPECT_EQ(translate(tr_plural("{n} coin", "{n} coins", 5)), "pl:5");
    EXPECT_EQ(translate(tr_plural_in("shop", "{n} key", "{n} keys", 1)), "pl:1");
}

} // namespace
} // namespace translator
