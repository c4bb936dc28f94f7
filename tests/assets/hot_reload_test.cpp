#include "assets/fixture.hpp"

namespace {

using namespace keel;
using support::log_of;
using support::mentions;
using testing::ElementsAre;

class HotReload : public AssetFolder {
protected:
    HotReload() {
        setup_assets(world, {.hot_reload = true});
        world.system(Phase::PreUpdate, [this](EventReader<AssetReloaded> events) {
            for (const AssetReloaded& event : events) reloaded.push_back(event.name);
        });
    }

    static std::string png_of_width(int width) {
        const support::ScratchFolder elsewhere;
        save_png(image_of_width(width), elsewhere / "a.png");
        return support::read_file(elsewhere / "a.png");
    }
    [[nodiscard]] bool becomes_width(Handle<Texture> texture, int width) {
        return tick_until([&] { return width_of(texture) == width; });
    }
    /// What is logged by the time that the asset has an error.
    template <class T>
    std::string log_of_failure(Handle<T> handle) {
        return log_of([&] { EXPECT_TRUE(tick_until([&] { return !assets.error(handle).empty(); })); });
    }

    std::vector<std::string> reloaded;
};

TEST_F(HotReload, EverySaveByRenamingReloadsWithOneEvent) {
    write_image("a.png", 1);
    write_image("untouched.png", 1);
    const auto texture = assets.load<Texture>("a.png", {.wrap = Wrap::Repeat});
    assets.load<Texture>("untouched.png");
    for (int width = 2; width < 5; ++width) {
        const std::uint64_t version = assets.version(texture);
        write("a.png~", png_of_width(width));
        std::filesystem::rename(folder / "a.png~", folder / "a.png");
        ASSERT_TRUE(becomes_width(texture, width));
        EXPECT_NE(assets.version(texture), version);
        EXPECT_TRUE(world.read_events<AssetReloaded>().front().is(texture));
        EXPECT_THAT(std::exchange(reloaded, {}), ElementsAre("a.png?wrap=Repeat"));
    }
    EXPECT_EQ(assets.get(texture)->options.wrap, Wrap::Repeat);
}

TEST_F(HotReload, TheLastGoodVersionStaysWhileTheFileIsDeleted) {
    write_image("a.png", 1);
    const auto texture = assets.load<Texture>("a.png");
    for (int width = 2; width < 4; ++width) {
        std::filesystem::remove(folder / "a.png");
        EXPECT_THAT(log_of_failure(texture), mentions("a.png", "last good"));
        EXPECT_EQ(width_of(texture), width - 1);
        write("a.png", png_of_width(width));
        ASSERT_TRUE(becomes_width(texture, width));
    }
    EXPECT_EQ(reloaded.size(), 2U);
}

TEST_F(HotReload, TheLastGoodVersionStaysWhileTheFileIsHalfWritten) {
    write_image("a.png", 1);
    const auto texture = assets.load<Texture>("a.png");
    for (int width = 2; width < 4; ++width) {
        const std::string png = png_of_width(width);
        std::ofstream file(folder / "a.png", std::ios::binary);
        file << png.substr(0, png.size() / 2) << std::flush;
        log_of_failure(texture);
        EXPECT_EQ(width_of(texture), width - 1);
        EXPECT_EQ(assets.state(texture), AssetState::Ready);
        file << png.substr(png.size() / 2) << std::flush;
        ASSERT_TRUE(becomes_width(texture, width));
        EXPECT_EQ(assets.error(texture), "");
    }
}

TEST_F(HotReload, AnAssetThatIsMissingOrBrokenAtFirstBecomesGood) {
    write("broken.png", "junk");
    Handle<Texture> missing;
    Handle<Texture> broken;
    const std::string log = log_of([&] {
        missing = assets.load<Texture>("no/such/folder/a.png");
        broken = assets.load<Texture>("broken.png");
        std::filesystem::create_directories(folder / "no/such");
        write_image("broken.png", 2);
        EXPECT_TRUE(becomes_width(broken, 2));
        write_image("no/such/folder/a.png", 3);
        EXPECT_TRUE(becomes_width(missing, 3));
    });
    EXPECT_EQ(count_lines(log), 2) << log;
    EXPECT_EQ(assets.state(missing), AssetState::Ready);
}

TEST_F(HotReload, AFolderThatIsDeletedAndMadeAgainIsStillWatched) {
    write_image("art/a.png", 1);
    const auto texture = assets.load<Texture>("art/a.png");
    std::filesystem::remove_all(folder / "art");
    for (int width = 2; width < 4; ++width) {
        write_image("art/a.png", width);
        ASSERT_TRUE(becomes_width(texture, width));
    }
}

TEST_F(HotReload, AFolderFarAboveCanBeSwappedForAnother) {
    write_image("pack/art/deep/a.png", 1);
    const auto texture = assets.load<Texture>("pack/art/deep/a.png");
    for (int width = 2; width < 6; width += 2) {
        write_image("next/art/deep/a.png", width);
        std::filesystem::rename(folder / "pack", folder / std::to_string(width));
        std::filesystem::rename(folder / "next", folder / "pack");
        ASSERT_TRUE(becomes_width(texture, width));
        write_image("pack/art/deep/a.png", width + 1);
        ASSERT_TRUE(becomes_width(texture, width + 1));
    }
}

TEST_F(HotReload, ALinkToAFolderCanBePointedElsewhere) {
    write_image("v1/art/a.png", 1);
    write_image("v2/art/a.png", 2);
    std::filesystem::create_directory_symlink("v1", folder / "current");
    const auto texture = assets.load<Texture>("current/art/a.png");
    std::filesystem::create_directory_symlink("v2", folder / "next");
    std::filesystem::rename(folder / "next", folder / "current");
    ASSERT_TRUE(becomes_width(texture, 2));
    write_image("v2/art/a.png", 3);
    EXPECT_TRUE(becomes_width(texture, 3));
}

TEST_F(HotReload, TouchingAFolderOrAFileOfALikeNameReloadsNothing) {
    write_image("art/a.png", 1);
    write_image("last.png", 1);
    assets.load<Texture>("art/a.png");
    const auto last = assets.load<Texture>("last.png");
    std::filesystem::last_write_time(folder / "art", std::filesystem::file_time_type::clock::now());
    write("art/art", "");
    write_image("art/A.png", 2);
    write_image("last.png", 2);
    ASSERT_TRUE(becomes_width(last, 2));
    EXPECT_THAT(reloaded, ElementsAre("last.png"));
}

TEST_F(HotReload, AChangeBehindASymbolicLinkIsSeen) {
    write_image("source/a.png", 1);
    std::filesystem::create_symlink("source/a.png", folder / "link.png");
    const auto texture = assets.load<Texture>("link.png");
    write_image("source/a.png", 2);
    EXPECT_TRUE(becomes_width(texture, 2));
}

TEST_F(HotReload, AChangeToADependencyReloadsTheAssetAndItsParts) {
    write("books/a.book", "page one ../1.txt cover cover.png");
    write("1.txt", "old");
    write_image("books/cover.png", 1);
    const auto book = assets.load_async<Book>("books/a.book");
    assets.finish_loading();
    const auto page = assets.get(book)->pages.at(0);

    write("1.txt", "new");
    ASSERT_TRUE(tick_until([&] { return assets.get(page)->text == "new"; }));
    EXPECT_THAT(reloaded, ElementsAre("books/a.book", "books/a.book#one"));
    write_image("books/cover.png", 2);
    EXPECT_TRUE(becomes_width(assets.get(book)->cover, 2));

    write("books/a.book", "page two 2.txt");
    EXPECT_THAT(log_of_failure(book), mentions("2.txt"));
    EXPECT_EQ(assets.get(page)->text, "new");
    write("books/2.txt", "");
    EXPECT_THAT(log_of_failure(page), mentions("a.book#one"));
    EXPECT_EQ(assets.get(page)->text, "blank");
}

TEST_F(HotReload, EachWorldHasItsOwnSwitch) {
    write("tuning.json", R"({"speed": 1})");
    const auto tuning = assets.load<Tuning>("tuning.json");
    World late;
    setup_assets(late, {.folder = folder.path()}).load<Tuning>("tuning.json");
    setup_assets(late, {.hot_reload = true});
    World stopped;
    setup_assets(stopped, {.folder = folder.path(), .hot_reload = true}).load<Tuning>("tuning.json");
    setup_assets(stopped, {.hot_reload = false});
    const auto speed_after_tick = [&](World& other) {
        other.tick();
        return other.resource<Assets>().get(tuning)->speed;
    };

    write("tuning.json", R"({"speed": 2})");
    EXPECT_TRUE(tick_until([&] {
        EXPECT_EQ(speed_after_tick(stopped), 1);
        return speed_after_tick(late) == 2 && assets.get(tuning)->speed == 2;
    }));
    EXPECT_EQ(speed_after_tick(stopped), 1);
}

} // namespace
