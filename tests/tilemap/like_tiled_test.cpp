// Our pictures against those of Tiled's own renderer, tmxrasterizer.
#include "support/pictures.hpp"
#include "tilemap/map_folder.hpp"

#include <keel/app/app.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/render2d/renderer2d.hpp>

#include <regex>

namespace {

using namespace maps;

class LikeTiled : public MapFolder, public testing::WithParamInterface<const char*> {
protected:
    template <class... Words>
    void run_tiled(const Words&... words) {
        std::ostringstream command;
        command << "QT_QPA_PLATFORM=offscreen HOME=" << folder.path();
        ((command << ' ' << words), ...) << " 2>" << folder / "log";
        ASSERT_EQ(std::system(command.str().c_str()), 0) << read_file(folder / "log");
    }

    Image their_picture(const std::filesystem::path& path, int ticks) {
        // Debian's tmxrasterizer cannot read templates, and draws the editor's outlines of shapes.
        const std::filesystem::path copy = folder / "copy.tmx";
        // Detaching also loses the repeats of image layers, so it is done only where it must be.
        const bool has_templates = read_file(path).find("template") != std::string::npos;
        run_tiled("tiled", has_templates ? "--detach-templates" : "", "--export-map tmx", path, copy);
        const std::regex shape("<object (?![^>]*(gid|visible)=)");
        write_file(copy, std::regex_replace(read_file(copy), shape, "$&visible=\"0\" "));
        run_tiled("tmxrasterizer --no-smoothing --advance-animations", ticks * 1000 / 60, copy,
                  folder / "theirs.png");
        Image image = load_image(folder / "theirs.png");
        EXPECT_TRUE(std::ranges::any_of(image.pixels, &Pixel::a));
        // It leaves out the background that the editor shows.
        const Color back = open(path).background.value_or(Color{1, 1, 1});
        for (Pixel& pixel : image.pixels) {
            const auto over = [&](int part, float behind) {
                return static_cast<std::uint8_t>(
                    (part * pixel.a + static_cast<int>(behind * 255 + 0.01F) * (255 - pixel.a) + 127) / 255);
            };
            pixel = {over(pixel.r, back.r), over(pixel.g, back.g), over(pixel.b, back.b), 255};
        }
        return image;
    }

    Image our_picture(const std::filesystem::path& path, int ticks) {
        const Rect bounds = open(path).export_bounds;
        const IVec2 size = bounds.size;
        App app({.width = size.x, .height = size.y, .headless = true});
        app.insert_resource(ClearColor{Color{1, 1, 1}});
        load_tilemap(app, path, {.position = -bounds.position});
        for (int tick = 0; tick < ticks; ++tick) app.frame(1.0 / 60);
        app.frame(0);
        return app.screenshot();
    }

    void expect_alike(const std::filesystem::path& path, int ticks = 0) {
        const Image theirs = their_picture(path, ticks);
        const Image ours = our_picture(path, ticks);
        ASSERT_EQ(IVec2(ours.width, ours.height), IVec2(theirs.width, theirs.height)) << path;
        // Each translucent layer rounds once more.
        constexpr int ROUNDING = 3;
        int different = 0;
        int worst = 0;
        for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
            const Pixel a = ours.pixels[i];
            const Pixel b = theirs.pixels[i];
            const int step = std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
            worst = std::max(worst, step);
            different += step > ROUNDING;
        }
        EXPECT_EQ(different, 0) << path << " differs by up to " << worst;
    }
};

std::string name_of(const testing::TestParamInfo<const char*>& info) {
    return std::filesystem::path(info.param).stem().string();
}

using OurMap = LikeTiled;
using SampleMap = LikeTiled;

TEST_P(OurMap, LooksAsInTiledAndSoDoesItsExportAsJson) {
    expect_alike(folder / GetParam());
    run_tiled("tiled --export-map json", folder / GetParam(), folder / "exported.json");
    EXPECT_TRUE(our_picture(folder / "exported.json", 0) == our_picture(folder / GetParam(), 0));
}

INSTANTIATE_TEST_SUITE_P(, OurMap,
                         testing::Values("encodings.tmx", "flips.tmx", "groups.tmx", "images.tmx",
                                         "infinite.tmx", "isometric.tmx", "objects.tmx",
                                         "order_left_down.tmx", "order_left_up.tmx", "order_right_up.tmx",
                                         "tilesets.tmx"),
                         name_of);

TEST_F(LikeTiled, AnimatedTilesShowTheSameFrames) {
    for (const int ticks : {0, 9, 24, 30}) expect_alike(folder / "animated.tmx", ticks);
}

TEST_P(SampleMap, LooksAsInTiled) {
    SKIP_WITHOUT_SAMPLES();
    expect_alike(samples() / "assets/tiled" / GetParam());
}

INSTANTIATE_TEST_SUITE_P(
    , SampleMap,
    testing::Values("arcade/tiled_maps/map_with_ladders.tmj", "industrial/tilemaps/platformer.tmj",
                    "isometric/maps/isometric/finite_diamond.tmx", "rs-tiled/tiled_base64_external.tmx",
                    "rs-tiled/tiled_base64_gzip.tmx", "rs-tiled/tiled_base64_zlib.tmx",
                    "rs-tiled/tiled_base64_zlib_infinite.tmx", "rs-tiled/tiled_flipped.tmx"),
    name_of);

} // namespace
