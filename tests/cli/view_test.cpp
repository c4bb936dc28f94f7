#include "command.hpp"
#include "support/pictures.hpp"

#include <keel/core/math.hpp>

#include <array>
#include <csignal>
#include <cstdio>

namespace command {
namespace {

using namespace support;
using keel::Image;
using keel::IVec2;
using keel::Pixel;
using testing::HasSubstr;

const Image FOUR_COLORS{2, 2, {RED, GREEN, BLUE, WHITE}};

class View : public Command {
protected:
    View() { keel::save_png(FOUR_COLORS, folder / "four.png"); }

    Image picture(const std::string& file, const std::string& size, const std::string& ticks = "1") const {
        const Outcome outcome =
            keel({"view", file, "--headless", "--ticks", ticks, "--size", size, "--screenshot", "shot.png"});
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_THAT(outcome.errors, testing::Not(HasSubstr("Camera")));
        return keel::load_image(folder / "shot.png");
    }

    /// Two cells of two pixels a side, of which the right one is empty.
    std::string write_map(const std::string& of_map, const std::string& of_layer) const {
        return write(
            "map.tmx",
            R"(<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2" )" + of_map +
                R"(><tileset firstgid="1" tilewidth="2" tileheight="2"><image source="four.png"/></tileset>
               <layer width="2" height="1" )" +
                of_layer + R"(><data encoding="csv">1,0</data></layer></map>)");
    }
};

/// The first and the last corner of the pixels that pass.
std::pair<IVec2, IVec2> extent_of(const Image& image, bool (*passes)(Pixel)) {
    IVec2 low{image.width, image.height};
    IVec2 high{-1};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (!passes(image.at(x, y))) continue;
            low = glm::min(low, {x, y});
            high = glm::max(high, {x, y});
        }
    }
    return {low, high};
}

bool is_reddish(Pixel pixel) {
    return pixel.r > pixel.g * 3 / 2 + 20;
}

TEST_F(View, AMapAtItsOwnSizeIsExactAndOnBlack) {
    const std::vector expected{RED, GREEN, BLACK, BLACK, BLUE, WHITE, BLACK, BLACK};
    EXPECT_EQ(picture(write_map("", ""), "4x2").pixels, expected);
    EXPECT_EQ(picture("map.tmx", "4x2", "0").pixels, expected);
    EXPECT_EQ(picture(write_map("", R"(parallaxx="0.25" parallaxy="0")"), "4x2").pixels, expected);
}

TEST_F(View, AMapKeepsItsBackgroundAndItsOffsets) {
    const std::string map = write_map(R"(backgroundcolor="#0000ff")", R"(offsetx="1")");
    EXPECT_EQ(picture(map, "4x2").pixels, (std::vector{BLUE, RED, GREEN, BLUE, BLUE, BLUE, WHITE, BLUE}));
    EXPECT_EQ(picture(map, "5x2").pixels,
              (std::vector{BLUE, RED, GREEN, BLUE, BLUE, BLUE, BLUE, WHITE, BLUE, BLUE}));
}

TEST_F(View, AnImageIsAsLargeAsFitsAndTheRightWayUp) {
    const Image shot = picture("four.png", "100x40");
    EXPECT_EQ(extent_of(shot, is_reddish), std::pair(IVec2(30, 0), IVec2(49, 19)));
    EXPECT_EQ(count_of(shot, WHITE), 20 * 20);
}

TEST_F(View, ASheetPlaysItsClipsBesideItsImage) {
    write("sheet.json", R"({"meta": {"image": "four.png"}, "frames": [
        {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100},
        {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 100}]})");
    const Image first = picture("sheet.json", "140x140");
    EXPECT_GT(count_of(first, RED), count_of(first, GREEN) * 3 / 2);
    const Image second = picture("sheet.json", "140x140", "9");
    EXPECT_GT(count_of(second, GREEN), count_of(second, RED) * 3 / 2);
}

TEST_F(View, AModelOfAnySizeAndPlaceIsWhollyInView) {
    write("red.mtl", "newmtl red\nKd 1 0 0\n");
    for (const char* corners : {"v 0 0 0\nv 0.01 0 0\nv 0.01 0.01 0\nv 0 0.01 0\n",
                                "v 9000 0 -500\nv 12000 0 -500\nv 12000 3000 -500\nv 9000 3000 -500\n"}) {
        write("wall.obj", std::string("mtllib red.mtl\nusemtl red\n") + corners + "f 1 2 3 4\n");
        const auto [low, high] = extent_of(picture("wall.obj", "60x120"), is_reddish);
        EXPECT_GT(std::min(low.x, low.y), 0);
        EXPECT_LT(high.x, 59);
        EXPECT_GT(high.x - low.x, 25);
    }
}

TEST_F(View, ASceneIsFramedWhateverItsOwnCameraSees) {
    write_scene("flat.json", R"("keel::Transform2D": {"position": [-5000, 70]}, "keel::Camera2D": {},
                                "keel::Sprite": {"texture": "four.png", "size": [300, 300]})");
    EXPECT_EQ(picture("flat.json", "2x2").pixels, FOUR_COLORS.pixels);

    write_scene("solid.json", R"("keel::Transform3D": {"position": [90, 0, 40]}, "keel::Camera3D": {},
                                 "keel::MeshRenderer": {"color": [1, 0, 0, 1]})");
    EXPECT_TRUE(is_reddish(picture("solid.json", "32x32").at(16, 16)));
}

TEST_F(View, ShowsMaterialsPanoramasShadersAndFonts) {
    EXPECT_TRUE(is_reddish(picture(write("red.json", R"({"color": [1, 0, 0, 1]})"), "32x32").at(16, 16)));
    write("red.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\nz\1\1\x81z\1\1\x81");
    EXPECT_TRUE(is_reddish(picture("red.hdr", "32x32").at(0, 0)));
    write("green.frag", "vec4 effect(vec2 uv) { return vec4(0.0, 1.0, 0.0, 1.0); }");
    EXPECT_EQ(count_of(picture("green.frag", "8x8"), GREEN), 8 * 8);
    EXPECT_GT(count_of(picture(KEEL_FONT, "800x200"), WHITE), 1000);
}

TEST_F(View, SaysWhyItCannotShowAFile) {
    for (const std::string& file : {std::string("absent.png"), write("broken.tmx", "<map")}) {
        const Outcome outcome = keel({"view", file, "--headless"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, HasSubstr(file));
    }
    EXPECT_THAT(keel({"view", TEMPLATES / "common/assets/chime.wav", "--headless"}).errors,
                HasSubstr("keel check"));
    EXPECT_EQ(keel({"view", "four.png", "--size", "large"}).status, 2);
}

TEST_F(View, FollowsEachGoodSave) {
    const auto save = [&](const std::string& color) {
        write_scene("level.json",
                    R"("keel::Transform2D": {}, "keel::Sprite": {"size": [8, 8], "color": )" + color + "}");
    };
    save("[1, 0, 0, 1]");
    const std::string line =
        "echo $$; export SDL_VIDEODRIVER=offscreen; " +
        line_for({"view", "level.json", "--size", "4x4", "--ticks", "3600", "--screenshot", "shot.png"});
    std::FILE* output = popen((line + " 2>&1").c_str(), "r");
    std::array<char, 1024> said{};
    const auto await = [&](std::string_view text) {
        while (std::fgets(said.data(), said.size(), output)) {
            if (std::string_view(said.data()).find(text) != std::string_view::npos) return true;
        }
        return false;
    };
    ASSERT_TRUE(await(""));
    const int process = std::stoi(said.data());
    EXPECT_TRUE(await("Showing"));
    save("[0, 1, 0, 1]");
    EXPECT_TRUE(await("Reloaded"));
    save("\"mauve\"");
    EXPECT_TRUE(await("last good version"));
    kill(process, SIGTERM);
    EXPECT_TRUE(await("shot.png"));
    EXPECT_EQ(pclose(output), 0);
    EXPECT_EQ(count_of(keel::load_image(folder / "shot.png"), GREEN), 4 * 4);
}

} // namespace
} // namespace command
