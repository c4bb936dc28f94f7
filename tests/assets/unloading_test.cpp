#include "assets/fixture.hpp"

namespace {

using namespace keel;

struct Room {
    Handle<Room> next{};
    Handle<Texture> wall{};
    Handle<Page> sign{};
};
KEEL_REFLECT(Room, next, wall, sign)

class Unloading : public AssetFolder {
protected:
    Unloading() {
        write_image("a.png", 1);
        write_image("b.png", 2);
    }

    Handle<Room> room(const std::string& name, const std::string& json) {
        write(name, json);
        return assets.load_or_throw<Room>(name);
    }
    template <class T>
    bool has(Handle<T> handle) const {
        return assets.state(handle) != AssetState::Absent;
    }
};

TEST_F(Unloading, WhatAnAssetLoadedGoesWithItsLastUser) {
    const auto first = room("1.json", R"({"wall": "a.png"})");
    const auto second = room("2.json", R"({"wall": "a.png"})");
    const auto wall = assets.get(first)->wall;
    assets.unload(first);
    EXPECT_TRUE(has(wall));
    assets.unload(second);
    EXPECT_FALSE(has(wall));
    assets.load<Room>("1.json");
    EXPECT_EQ(width_of(wall), 1);
}

TEST_F(Unloading, WhatTheGameLoadedOrAddedStays) {
    const auto before = assets.load<Texture>("a.png");
    const auto made = assets.add("made", Page{});
    write("2.json", R"({"wall": "b.png"})");
    const auto first = room("1.json", R"({"wall": "a.png", "sign": "made", "next": "2.json"})");
    const auto second = assets.get(first)->next;
    const auto after = assets.load<Texture>("b.png");
    assets.unload(first);
    EXPECT_FALSE(has(second));
    EXPECT_TRUE(has(before) && has(made) && has(after));
}

TEST_F(Unloading, AFileStaysWhileAnyOfItsPartsIsWanted) {
    write("1.txt", "");
    write("a.book", "page one 1.txt page two 1.txt cover a.png");
    const auto first = room("1.json", R"({"sign": "a.book#one"})");
    const auto one = assets.get(first)->sign;
    assets.unload(first);
    EXPECT_FALSE(has(one));

    assets.load<Room>("1.json");
    assets.load<Page>("a.book#two");
    assets.unload(first);
    EXPECT_TRUE(has(one));
}

TEST_F(Unloading, FilesThatNameEachOtherGoTogether) {
    write("2.json", R"({"next": "3.json"})");
    write("3.json", R"({"next": "2.json", "wall": "a.png"})");
    const auto first = room("1.json", R"({"next": "2.json"})");
    const auto other = room("4.json", R"({"next": "3.json"})");
    const auto second = assets.get(first)->next;
    const auto wall = assets.get(assets.get(second)->next)->wall;
    assets.unload(first);
    EXPECT_TRUE(has(second) && has(wall));
    assets.unload(other);
    EXPECT_FALSE(has(second) || has(wall));
}

TEST_F(Unloading, AReloadFreesWhatTheFileNoLongerNames) {
    setup_assets(world, {.hot_reload = true});
    const auto handle = room("1.json", R"({"wall": "a.png"})");
    const auto old_wall = assets.get(handle)->wall;
    support::log_of([&] {
        write("1.json", "{");
        EXPECT_TRUE(tick_until([&] { return !assets.error(handle).empty(); }));
    });
    EXPECT_TRUE(has(old_wall));

    write("1.json", R"({"wall": "b.png"})");
    ASSERT_TRUE(tick_until([&] { return !has(old_wall); }));
    const auto new_wall = assets.get(handle)->wall;
    EXPECT_EQ(width_of(new_wall), 2);
    assets.unload(handle);
    EXPECT_FALSE(has(new_wall));
}

TEST_F(Unloading, WhatIsStillLoadingForItNeverArrives) {
    write("1.json", R"({"wall": "a.png"})");
    const auto handle = assets.load_async<Room>("1.json");
    ASSERT_TRUE(tick_until([&] { return assets.state(handle) == AssetState::Ready; }));
    const auto wall = assets.get(handle)->wall;
    assets.unload(handle);
    assets.finish_loading();
    EXPECT_FALSE(has(wall));
}

} // namespace
