#include "assets/fixture.hpp"

#include <keel/core/hash.hpp>

#ifdef __linux__
#include <sys/wait.h>
#endif

#include <atomic>
#include <future>

namespace {

using namespace keel;
using support::error_of;
using support::log_of;
using support::mentions;

struct GlyphOptions {
    float size = 16;
    std::string family = "sans";
};
KEEL_REFLECT(GlyphOptions, size, family)

struct Glyphs {
    using LoadOptions = GlyphOptions;
    GlyphOptions options;
};

using AssetLoading = AssetFolder;

TEST_F(AssetLoading, APathIsLoadedOnceHoweverItIsSpelled) {
    int loads = 0;
    assets.add_loader<Page>({"TXT"},
                            [&](LoadContext& file) { return ++loads, Page{std::string(file.text())}; });
    write("notes/a.txt", "hello");
    const auto page = assets.load<Page>("notes/a.txt");
    EXPECT_EQ(assets.load<Page>("./notes//x/../a.txt"), page);
    EXPECT_EQ(assets.load_async<Page>("notes\\a.txt"), page);
    EXPECT_EQ(loads, 1);
    EXPECT_EQ(assets.get(page)->text, "hello");
    EXPECT_EQ(assets.name_of(page), "notes/a.txt");
    EXPECT_EQ(page.id, hash_text("notes/a.txt"));
}

TEST_F(AssetLoading, CapitalsSpacesAndOtherAlphabetsInNamesAreFine) {
#ifdef _WIN32
    const char* marks = "C# {}/C#4.png";
#else
    const char* marks = "C# {}/C#4?.png";
#endif
    for (const char* name : {"HERO.PNG", "my art/герой 勇者 🦊.png", marks}) {
        write_image(name, 3);
        EXPECT_EQ(width_of(assets.load_or_throw<Texture>(name)), 3);
    }
    EXPECT_EQ(width_of(assets.load_or_throw<Texture>(folder / "HERO.PNG")), 3);
}

TEST_F(AssetLoading, OptionsArePartOfTheName) {
    write_image("a.png", 1);
    const TextureOptions smooth{Filter::Linear, Wrap::Repeat};
    const auto texture = assets.load<Texture>("a.png", smooth);
    EXPECT_EQ(assets.name_of(texture), "a.png?filter=Linear&wrap=Repeat");
    EXPECT_EQ(assets.get(texture)->options, smooth);
    EXPECT_EQ(assets.get(assets.load<Texture>("a.png"))->options, TextureOptions{});
    EXPECT_EQ(assets.load<Texture>("a.png", {}), assets.load<Texture>("a.png"));
    EXPECT_THAT(error_of([&] { assets.load_or_throw<Texture>("a.png?filter=Blurry"); }),
                mentions("Nearest, Linear"));

    assets.add_loader<Glyphs>({".png"},
                              [](LoadContext& file) { return Glyphs{file.options<GlyphOptions>()}; });
    for (const char* family : {"serif", "true", "12", "", "a&b=c#d \"é\""}) {
        const Glyphs& glyphs = *assets.get(assets.load_or_throw<Glyphs>("a.png", {0.1F, family}));
        EXPECT_EQ(glyphs.options.size, 0.1F);
        EXPECT_EQ(glyphs.options.family, family);
    }
}

TEST_F(AssetLoading, JsonLoadsIntoAnyReflectedStructBesideOtherTypesThatClaimIt) {
    write_image("icon.png", 5);
    write("data/tuning.json", R"({"icon": "icon.png", /* faster */ "speed": 2.5,})");
    assets.add_loader<Page>({".json"},
                            [](LoadContext& file) { return Page{file.path().filename().string()}; });
    const Tuning& tuning = *assets.get(assets.load<Tuning>("data/tuning.json"));
    EXPECT_EQ(tuning.speed, 2.5F);
    EXPECT_EQ(width_of(tuning.icon), 5);
    EXPECT_EQ(assets.get(assets.load<Page>("data/tuning.json"))->text, "tuning.json");
}

TEST_F(AssetLoading, AMissingOrBrokenAssetGivesAPlaceholderAndOneMessage) {
    write("broken.png", "not an image");
    write("plain.txt", "");
    for (const auto& [name, cause] :
         std::map<std::string, std::string>{{"lost.png", (folder / "lost.png").string()},
                                            {"broken.png", "not a PNG"},
                                            {"plain.txt", ".jpg"}}) {
        Handle<Texture> texture;
        const std::string log = log_of([&, path = name] {
            texture = assets.load<Texture>(path);
            assets.load<Texture>(path);
            world.tick();
        });
        EXPECT_THAT(log, mentions(name, cause));
        EXPECT_EQ(count_lines(log), 1);
        EXPECT_EQ(assets.state(texture), AssetState::Failed);
        EXPECT_THAT(assets.error(texture), mentions(cause));
        EXPECT_EQ(assets.get(texture)->image.at(0, 0), (Pixel{255, 0, 255, 255}));
    }
}

TEST_F(AssetLoading, ACallerCanAskForAnErrorInsteadAndTryAgain) {
    write("tuning.json", "{\n  \"speed\": true}");
    write("a.book", "cover lost.png");
    const std::string log = log_of([&] {
        EXPECT_THAT(error_of([&] { assets.load_or_throw<Tuning>("tuning.json"); }),
                    mentions("tuning.json:2:12", "speed", "a number"));
        EXPECT_THAT(error_of([&] { assets.load_or_throw<Book>("a.book"); }), mentions("lost.png"));
    });
    EXPECT_EQ(log, "");
    write("tuning.json", R"({"speed": 3})");
    EXPECT_EQ(assets.get(assets.load_or_throw<Tuning>("tuning.json"))->speed, 3);
}

TEST_F(AssetLoading, AFailedAssetIsTriedAgainWithANewFolderOrLoader) {
    write_image("art/a.png", 2);
    write("art/a.txt", "found");
    Handle<Texture> texture;
    Handle<Page> page;
    log_of([&] {
        texture = assets.load<Texture>("a.png");
        page = assets.load<Page>("a.txt");
    });
    const std::uint64_t version = assets.version(page);
    assets.set_placeholder(Page{"sorry"});
    EXPECT_EQ(assets.get(page)->text, "sorry");
    EXPECT_NE(assets.version(page), version);

    setup_assets(world, {.folder = folder / "art"});
    EXPECT_EQ(&setup_assets(world), &assets);
    EXPECT_EQ(width_of(texture), 2);
    assets.add_loader<Page>({".txt"}, [](LoadContext& file) { return Page{std::string(file.text())}; });
    EXPECT_EQ(assets.get(page)->text, "found");
}

TEST_F(AssetLoading, AssetsMadeInCodeAreReplacedByNameAndFreedByUnloading) {
    auto first = std::make_shared<int>(1);
    const std::weak_ptr<int> watched = first;
    const auto handle = assets.add("counter", std::move(first));
    const std::uint64_t version = assets.version(handle);
    EXPECT_EQ(assets.load<std::shared_ptr<int>>("counter"), handle);
    EXPECT_EQ(assets.version(handle), version);

    assets.unload(handle);
    EXPECT_TRUE(watched.expired());
    EXPECT_EQ(assets.get(handle), nullptr);
    EXPECT_EQ(assets.version(handle), 0U);
    EXPECT_EQ(assets.state(handle), AssetState::Absent);

    assets.add("counter", std::make_shared<int>(2));
    EXPECT_EQ(assets.add("counter", std::make_shared<int>(3)), handle);
    EXPECT_EQ(**assets.get(handle), 3);
    EXPECT_GT(assets.version(handle), version);
    EXPECT_EQ(assets.get(Handle<Texture>{}), nullptr);
    EXPECT_EQ(assets.get(Handle<Texture>{handle.id}), nullptr);
}

TEST_F(AssetLoading, ALoaderReadsNeighboursLoadsAssetsAndAddsParts) {
    write("books/a.book", "page one text/1.txt page two text/1.txt cover ../cover.png");
    write("books/text/1.txt", "once");
    write_image("cover.png", 4);

    const auto page = assets.load<Page>("books/a.book#two");
    EXPECT_EQ(assets.get(page)->text, "once");
    const auto book = assets.load<Book>("books/a.book");
    EXPECT_EQ(assets.get(book)->pages.at(1), page);
    const auto cover = assets.get(book)->cover;
    EXPECT_EQ(assets.name_of(cover), "cover.png?filter=Linear");
    EXPECT_THAT(error_of([&] { assets.load_or_throw<Page>("books/a.book#six"); }),
                mentions("#six", "no such Page"));
    EXPECT_EQ(width_of(cover), 4);

    assets.unload(book);
    EXPECT_EQ(assets.get(page), nullptr);
    EXPECT_EQ(assets.get(cover), nullptr);
}

TEST_F(AssetLoading, ALoadersMistakesAreNamed) {
    write("a.txt", "");
    write("twice.book", "page x a.txt page x a.txt");
    write("lost.book", "page x lost.txt");
    EXPECT_THAT(error_of([&] { assets.load_or_throw<Book>("twice.book"); }), mentions("\"x\" twice"));
    EXPECT_THAT(error_of([&] { assets.load_or_throw<Page>("lost.book#x"); }),
                mentions("lost.book", "lost.txt"));
    log_of([&] { assets.add_loader<Book>({".txt"}, load_book); });
    write("b.txt", "page x a.txt");
    EXPECT_THAT(error_of([&] { assets.load_or_throw<Book>("b.txt"); }), mentions("add_loader<Book, Page>"));
}

TEST_F(AssetLoading, BackgroundLoadsReportProgressAndArriveInATick) {
    std::promise<void> may_finish;
    std::atomic<std::thread::id> loader_thread;
    assets.add_loader<Book, Page>({".slow"}, [&, gate = may_finish.get_future().share()](LoadContext& file) {
        loader_thread = std::this_thread::get_id();
        gate.wait();
        return load_book(file);
    });
    write_image("first.png", 2);
    write_image("cover.png", 3);
    write("a.slow", "page one 1.txt cover cover.png");
    write("1.txt", "once");

    const auto first = assets.load_async<Texture>("first.png");
    const auto page = assets.load_async<Page>("a.slow#one");
    EXPECT_EQ(assets.progress().fraction(), 0);
    EXPECT_TRUE(tick_until([&] { return assets.state(first) == AssetState::Ready; }));
    EXPECT_EQ(assets.progress().fraction(), 0.5F);
    EXPECT_EQ(assets.state(page), AssetState::Loading);
    EXPECT_EQ(assets.get(page)->text, "blank");

    may_finish.set_value();
    ASSERT_TRUE(tick_until([&] { return assets.progress().is_done(); }));
    EXPECT_EQ(assets.progress().total, 3);
    EXPECT_EQ(assets.get(page)->text, "once");
    EXPECT_EQ(width_of(assets.get(assets.load<Book>("a.slow"))->cover), 3);
    EXPECT_NE(loader_thread.load(), std::this_thread::get_id());
}

TEST_F(AssetLoading, ABackgroundLoadCanFailOrBeOvertaken) {
    for (const char* name : {"needed.png", "dropped.png", "replaced.png", "abandoned.png"})
        write_image(name, 2);
    const auto lost = assets.load_async<Texture>("lost.png");
    const auto needed = assets.load_async<Texture>("needed.png");
    const auto dropped = assets.load_async<Texture>("dropped.png");
    const auto replaced = assets.load_async<Texture>("replaced.png");
    assets.load<Texture>("needed.png");
    EXPECT_EQ(width_of(needed), 2);
    assets.unload(dropped);
    assets.add("replaced.png", Texture{image_of_width(7)});

    EXPECT_THAT(log_of([&] { assets.finish_loading(); }), mentions("lost.png"));
    EXPECT_EQ(assets.progress().done, 4);
    EXPECT_EQ(assets.state(lost), AssetState::Failed);
    EXPECT_EQ(assets.state(dropped), AssetState::Absent);
    EXPECT_EQ(width_of(replaced), 7);

    assets.load_async<Texture>("abandoned.png");
    EXPECT_EQ(assets.progress().total, 1);
}

#ifdef __linux__
TEST_F(AssetLoading, AGameFindsItsAssetsWhereverItIsStarted) {
    const auto game = folder / "project/build/release/bin/game";
    std::filesystem::create_directories(game.parent_path());
    std::filesystem::copy_file(FIND_ASSET, game);
    const auto width_found_from = [&](const char* working) {
        std::filesystem::create_directories(folder / working);
        std::ostringstream command;
        command << "cd " << folder / working << " && " << game << " 2>" << folder / "log";
        const int status = std::system(command.str().c_str());
        return WEXITSTATUS(status);
    };

    EXPECT_EQ(width_found_from("elsewhere"), 0);
    EXPECT_THAT(support::read_file(folder / "log"),
                mentions("bin/assets/hero.png", "project/assets/hero.png", "elsewhere/assets/hero.png"));
    write_image("elsewhere/assets/hero.png", 5);
    EXPECT_EQ(width_found_from("elsewhere"), 5);

    write_image("project/assets/hero.png", 2);
    for (const char* working : {"project", "project/build", "elsewhere"})
        EXPECT_EQ(width_found_from(working), 2);
    write_image("project/build/release/bin/game.assets/hero.png", 3);
    EXPECT_EQ(width_found_from("project"), 3);
}
#endif

TEST(Textures, AreGeneratedFromTheMiddlesOfTheirTexels) {
    const auto shade = [](keel::Vec2 point) { return keel::Color{point.x + 0.5F, point.y * 9, 0.2F, 1}; };
    EXPECT_THAT(keel::Texture::generate({2, 2}, shade).image.pixels,
                testing::ElementsAre(keel::Pixel{0, 0, 51, 255}, keel::Pixel{255, 0, 51, 255},
                                     keel::Pixel{0, 255, 51, 255}, keel::Pixel{255, 255, 51, 255}));
    EXPECT_THAT(support::error_of([&] { keel::Texture::generate({0, 7}, shade); }), support::mentions("0x7"));
}

} // namespace
