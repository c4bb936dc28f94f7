// How a file finds the files that it names.
#include "assets/fixture.hpp"

namespace {

using namespace keel;
using support::error_of;
using support::log_of;
using support::mentions;

const std::string COMPOSED = "caf\xC3\xA9";
const std::string DECOMPOSED = "cafe\xCC\x81";

/// A file that is only the path of a picture.
struct Poster {
    Handle<Texture> picture{};
};

class Neighbours : public AssetFolder {
protected:
    Neighbours() {
        assets.add_loader<Poster>({".poster"},
                                  [](LoadContext& file) { return Poster{file.load<Texture>(file.text())}; });
    }

    Handle<Poster> poster_of(const std::string& written) {
        const std::string name = "posters/" + std::to_string(++posters) + ".poster";
        write(name, written);
        return assets.load<Poster>(name);
    }
    Handle<Texture> picture_of(const std::string& written) { return assets.get(poster_of(written))->picture; }
    std::string name_of(const std::string& written) {
        const Handle<Texture> picture = picture_of(written);
        EXPECT_EQ(assets.state(picture), AssetState::Ready) << written;
        return std::string(assets.name_of(picture));
    }

    int posters = 0;
};

TEST_F(Neighbours, APathFromAnotherMachineFindsTheFileBeside) {
    write_image("posters/old oak.png", 2);
    for (const char* written : {R"(D:\Art\old oak.png)", "d:/old oak.png", R"(\\studio\share\old oak.png)",
                                "/Users/ida/old oak.png", "~/old oak.png", "file:///D:/Art/old%20oak.png",
                                "FILE://localhost/home/ida/old oak.png", "../../../elsewhere/old oak.png",
                                "maps/old oak.png", "//old oak.png", R"(.\OLD Oak.PNG)"})
        EXPECT_EQ(name_of(written), "posters/old oak.png") << written;

    write("books/a.book", R"(page one E:\Drafts\ONE.txt)");
    write("books/one.txt", "once");
    EXPECT_EQ(assets.get(assets.load_or_throw<Page>("books/a.book#one"))->text, "once");
}

TEST_F(Neighbours, TheLongestPartOfAPathThatFitsWins) {
    for (const char* name : {"posters/a.png", "posters/big/a.png", "shared/a.png", "b.png"})
        write_image(name, 1);
    EXPECT_EQ(name_of("C:/studio/big/a.png"), "posters/big/a.png");
    EXPECT_EQ(name_of("C:/game/assets/shared/a.png"), "shared/a.png");
    EXPECT_EQ(name_of("../shared/a.png"), "shared/a.png");
    EXPECT_THAT(log_of([&] { poster_of("b.png"); }), mentions("posters/b.png", "no such file"));
}

TEST_F(Neighbours, TheArtistsMachineGivesTheSameNamesAsAnyOther) {
    const support::ScratchFolder desktop;
    for (const char* name : {"copied.png", "changed.png", "only.png"})
        save_png(image_of_width(2), desktop / name);
    write_image("posters/copied.png", 2);
    write_image("posters/changed.png", 3);
    write_image("shared/inside.png", 1);
    EXPECT_EQ(name_of((desktop / "copied.png").string()), "posters/copied.png");
    EXPECT_EQ(name_of(("../.." / desktop.path().filename() / "copied.png").string()), "posters/copied.png");
    EXPECT_EQ(name_of((folder / "shared/inside.png").string()), "shared/inside.png");
    EXPECT_EQ(name_of((desktop / "only.png").string()), (desktop / "only.png").generic_string());
    EXPECT_THAT(log_of([&] { EXPECT_EQ(width_of(picture_of((desktop / "changed.png").string())), 2); }),
                mentions("differs from \"posters/changed.png\""));
}

TEST_F(Neighbours, CaseAndUnicodeFormDoNotMatterInFilesOrFolders) {
    write_image("posters/" + DECOMPOSED + "/Ёж.png", 2);
    for (const std::string& written :
         {COMPOSED + "/Ёж.png", DECOMPOSED + "/ёж.PNG", std::string("CAF\xC3\x89/ЁЖ.png")})
        EXPECT_EQ(name_of(written), "posters/" + COMPOSED + "/Ёж.png");
    EXPECT_EQ(width_of(assets.load_or_throw<Texture>("POSTERS/" + COMPOSED + "/ёж.png")), 2);
}

TEST_F(Neighbours, AnExactSpellingWinsAndATieIsAnErrorThatNamesBoth) {
    write_image("posters/Sky.png", 1);
    write_image("posters/SKY.png", 2);
    EXPECT_EQ(width_of(picture_of("SKY.png")), 2);
    EXPECT_THAT(log_of([&] { poster_of("sky.png"); }), mentions("Sky.png", "SKY.png"));
    EXPECT_THAT(error_of([&] { assets.load_or_throw<Texture>("posters/sky.png"); }),
                mentions("Sky.png", "SKY.png"));

    write_image("posters/" + COMPOSED + ".png", 3);
    write_image("posters/" + DECOMPOSED + ".png", 4);
    EXPECT_EQ(width_of(picture_of(COMPOSED + ".png")), 3);
    EXPECT_EQ(width_of(picture_of(DECOMPOSED + ".png")), 4);

    write_image("posters/art/a.png", 5);
    write_image("posters/Art/b.png", 6);
    EXPECT_EQ(name_of("art/b.png"), "posters/Art/b.png");
}

TEST_F(Neighbours, AFileThatWasJustMadeIsFound) {
    for (int width = 1; width < 20; ++width) {
        write_image("posters/new" + std::to_string(width) + ".png", width);
        EXPECT_EQ(width_of(picture_of("NEW" + std::to_string(width) + ".png")), width);
    }
}

TEST_F(Neighbours, DataNamesAnAssetOrElseAFileBeside) {
    write_image("icon.png", 1);
    write_image("data/icon.png", 2);
    write_image("data/badge.png", 3);
    write("data/a.json", R"({"icon": "Icon.png"})");
    write("data/b.json", R"({"icon": "C:\\art\\badge.png?filter=Linear"})");
    EXPECT_EQ(width_of(assets.get(assets.load<Tuning>("data/a.json"))->icon), 1);
    EXPECT_EQ(assets.name_of(assets.get(assets.load<Tuning>("data/b.json"))->icon),
              "data/badge.png?filter=Linear");
}

TEST_F(Neighbours, HotReloadFollowsTheFileThatWasFoundAndWaitsForOneThatWasNot) {
    setup_assets(world, {.hot_reload = true});
    write_image("posters/found.png", 1);
    const Handle<Poster> found = poster_of("C:/art/FOUND.png");
    const std::uint64_t version = assets.version(found);
    write_image("posters/found.png", 2);
    EXPECT_TRUE(tick_until([&] { return width_of(assets.get(found)->picture) == 2; }));
    EXPECT_EQ(assets.version(found), version);

    log_of([&] {
        const Handle<Poster> late = poster_of("C:/art/Late.png");
        write_image("posters/ART/late.png", 3);
        EXPECT_TRUE(tick_until([&] { return width_of(assets.get(late)->picture) == 3; }));
        EXPECT_EQ(assets.name_of(assets.get(late)->picture), "posters/ART/late.png");
    });
}

TEST_F(Neighbours, MarksAndDotsMayStandInTheNamesOfFilesAndFolders) {
    for (const std::string name : {"posters/key.F#2.png", "posters/v.final#2/a.png", "posters/who.is?.png",
                                   "posters/get.php?id=3.png", "posters/a.png#2.png"}) {
        write_image(name, 3);
        EXPECT_EQ(width_of(assets.load_or_throw<Texture>(name)), 3);
        const auto smooth = assets.load_or_throw<Texture>(name, {.filter = Filter::Linear});
        EXPECT_EQ(assets.name_of(smooth), name + "?filter=Linear");
        assets.unload(smooth);
        EXPECT_EQ(assets.load_or_throw<Texture>(name + "?filter=Linear"), smooth);
        EXPECT_EQ(assets.get(smooth)->options.filter, Filter::Linear);
        EXPECT_EQ(name_of("../" + name), name);
    }
    write("old.book#2/vol.A#1.book", "page p.txt#3 1.txt");
    write("old.book#2/1.txt", "once");
    EXPECT_EQ(assets.get(assets.load_or_throw<Page>("old.book#2/vol.A#1.book#p.txt#3"))->text, "once");
}

TEST_F(Neighbours, AWarningIsLoggedOnceWithTheFilesName) {
    assets.add_loader<Page>({".txt"}, [](LoadContext& file) {
        file.warn("its footnotes are left out");
        file.warn("its footnotes are left out");
        return Page{};
    });
    write("a.txt", "");
    const std::string log = log_of([&] { assets.load<Page>("a.txt"); });
    EXPECT_THAT(log, mentions("a.txt: its footnotes"));
    EXPECT_EQ(count_lines(log), 1);
}

TEST_F(Neighbours, OldWindowsSpellingsAreUnderstood) {
    write_image("posters/" + COMPOSED + " \xE2\x82\xAC\xC5\xB8.png", 1);
    EXPECT_EQ(name_of("D:\\art\\CAF\xC9 \x80\x9F.png"), "posters/" + COMPOSED + " \xE2\x82\xAC\xC5\xB8.png");
    write_image("posters/maps/elm.png", 1);
    EXPECT_EQ(name_of(R"(D:maps\elm.png)"), "posters/maps/elm.png");
}

} // namespace
