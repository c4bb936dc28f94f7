#include "page.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

#include <keel/app/app.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/scene/scene.hpp>
#include <keel/text/text_renderer.hpp>
#include <keel/transform/hierarchy.hpp>

#include <thread>

namespace {

using keel::Color;
using keel::Entity;
using keel::Image;
using keel::Space;
using keel::TextAlign;
using keel::TextLabel;
using keel::Transform2D;
using keel::Vec2;
using keel::VerticalAlign;
using namespace support;

class Drawing : public testing::Test, public Page {};

TEST_F(Drawing, ALabelAloneShowsAtTheTopLeftTheRightWayUp) {
    world.spawn(TextLabel{.text = "L", .size = 80});
    const Image image = draw();
    const Ink ink = ink_of(image);
    EXPECT_NEAR(ink.left, 8, 1);
    EXPECT_EQ(ink.bottom, 74);
    EXPECT_EQ(image.at(ink.right - 2, ink.bottom - 2), WHITE);
    EXPECT_EQ(image.at(ink.right - 2, ink.top + 2), BLACK);
}

TEST(DrawingScripts, TheInkIsAsWideAsMeasuredAtEverySize) {
    Page page(4000, 340);
    for (const float size : {8.0F, 13.0F, 24.0F, 64.0F, 100.0F, 256.0F}) {
        const TextLabel label{.text = "Łódź Привет Ωαβ مرحبا €…", .size = size};
        const keel::TextMetrics measured = page.fonts.measure(label);
        const Ink ink = ink_of(page.show(label));
        // The last dot stands 0.115 em inside its advance.
        EXPECT_NEAR(ink.right, 20 + measured.size.x - 0.115 * size, 1.5) << size;
        EXPECT_NEAR(ink.left, 20, 1 + 0.01 * size) << size;
        // In the font, the accents reach 0.8 em above the baseline and the tail of ر 0.244 em below it.
        EXPECT_NEAR(ink.top, 20 + measured.baseline - 0.8 * size, 2.5) << size;
        EXPECT_NEAR(ink.bottom, 20 + measured.baseline + 0.244 * size, 1.5) << size;
    }
}

TEST_F(Drawing, RightToLeftTextRunsLeftwardsOnEveryLine) {
    const auto forced_rightwards = [](const std::string& letters) {
        return "\xE2\x80\xAD" + letters + "\xE2\x80\xAC";
    };
    const Image hebrew = show({.text = "שלום!"});
    EXPECT_EQ(hebrew, show({.text = forced_rightwards("!םולש")}));
    EXPECT_NE(hebrew, show({.text = forced_rightwards("שלום!")}));

    // The second line has no Hebrew, but belongs to a Hebrew paragraph.
    const Image wrapped = show({.text = "שלום abc!", .wrap_width = 70});
    EXPECT_EQ(wrapped, show({.text = "שלום\n!abc"}));
}

TEST_F(Drawing, NumbersAndBracketsKeepTheirSenseInRightToLeftText) {
    const std::string rightwards = "\xE2\x80\xAD";
    EXPECT_EQ(show({.text = "אב 12 (גד) ab"}), show({.text = rightwards + "ab (דג) 12 בא"}));
    EXPECT_EQ(show({.text = "ab אב 12 גד c"}), show({.text = rightwards + "ab דג 12 בא c"}));
}

TEST_F(Drawing, ACharacterInNoFontIsABoxAndABadByteIsAMark) {
    const Image box = show({.text = "漢", .size = 60});
    const Ink ink = ink_of(box);
    EXPECT_EQ(box.at(ink.left + 1, (ink.top + ink.bottom) / 2), WHITE);
    EXPECT_EQ(box.at((ink.left + ink.right) / 2, (ink.top + ink.bottom) / 2), BLACK);

    const Image mark = show({.text = "\xFF"});
    EXPECT_GT(count_of(mark, WHITE), 0);
    EXPECT_EQ(mark, show({.text = "\uFFFD"}));
}

TEST_F(Drawing, AlignmentAndAnchorsPlaceTheText) {
    const Transform2D middle{{100, 50}};
    const Ink centered = ink_of(show(
        {.text = "H\nHHH", .align = TextAlign::Center, .vertical_align = VerticalAlign::Middle}, middle));
    EXPECT_NEAR((centered.left + centered.right) / 2.0, 100, 1);
    EXPECT_NEAR((centered.top + centered.bottom) / 2.0, 50, 1);
    EXPECT_EQ(ink_of(show({.text = "H", .vertical_align = VerticalAlign::Baseline}, middle)).bottom, 50);

    const TextLabel in_corner{.text = "H\nHHy",
                              .align = TextAlign::Right,
                              .vertical_align = VerticalAlign::Bottom,
                              .screen_anchor = {1, 1}};
    const Ink corner = ink_of(show(in_corner, {{-10, -10}}));
    EXPECT_NEAR(corner.right, 190, 1);
    EXPECT_NEAR(corner.bottom, 90, 1);
}

TEST(DrawingSharply, DensityZoomScaleAndVirtualResolutionAllGiveThePixelsOfLargerText) {
    const TextLabel small{.text = "Sharp", .size = 20};
    const Image expected = Page(300, 150).show({.text = "Sharp", .size = 30}, {{30, 30}});
    ASSERT_GT(count_of(expected, WHITE), 200);

    EXPECT_EQ(Page(200, 100, 1.5F).show(small), expected);
    EXPECT_EQ(Page(300, 150).show(small, {.position = {30.3F, 29.8F}, .scale = {1.5F, 1.5F}}), expected);

    Page enlarged(300, 150);
    enlarged.app.window().set_virtual_resolution({.size = {200, 100}});
    EXPECT_EQ(enlarged.show(small), expected);

    Page zoomed(300, 150);
    const Entity camera = zoomed.world.spawn(keel::Camera2D{.position = {0.1F, 0.2F}});
    zoomed.show({.text = "Sharp", .size = 20, .space = Space::World}, {{-80, 30}});
    zoomed.world.get<keel::Camera2D>(camera)->zoom = 1.5F;
    zoomed.draw();
    EXPECT_EQ(zoomed.draw(), expected);
}

TEST_F(Drawing, WorldTextFollowsItsParentAndSortsAmongSprites) {
    const Entity parent = world.spawn(Transform2D{{100, 20}, keel::PI / 2});
    const Entity label = world.spawn(keel::Parent{parent}, Transform2D{{10, 0}},
                                     TextLabel{.text = "HHH", .space = Space::World});
    const Ink turned = ink_of(draw());
    EXPECT_NEAR(turned.bottom, 68, 2);
    EXPECT_NEAR(turned.top, 18, 2);
    EXPECT_NEAR(turned.right, 122, 2);

    world.spawn(Transform2D{{100, 50}}, keel::Sprite{.color = {1, 0, 0}, .size = {200, 100}, .layer = 1});
    EXPECT_EQ(count_of(draw(), RED), 200 * 100);
    world.get<TextLabel>(label)->layer = 1;
    EXPECT_LT(count_of(draw(), RED), 200 * 100 - 100);
}

TEST_F(Drawing, AnOutlineSurroundsTheLettersAndCoversNone) {
    const Image plain = show({.text = "HH", .size = 50, .color = {0, 1, 0}});
    const Image rimmed =
        show({.text = "HH", .size = 50, .color = {0, 1, 0}, .outline = 12, .outline_color = {1, 0, 0}});
    EXPECT_GT(count_of(plain, GREEN), 0);
    EXPECT_EQ(count_of(rimmed, GREEN), count_of(plain, GREEN));
    EXPECT_EQ(ink_of(rimmed).left, ink_of(plain).left - 12);
    EXPECT_EQ(rimmed.at(ink_of(plain).left - 6, 50), RED);
}

/// How many pixels are plainly on the wrong side of the rim's edge.
int wrong_rim_pixels(const Image& plain, const Image& rimmed, float outline) {
    std::vector<Vec2> inked;
    for (int y = 0; y < plain.height; ++y)
        for (int x = 0; x < plain.width; ++x)
            if (plain.at(x, y).r > 60) inked.emplace_back(x, y);
    int wrong = 0;
    for (int y = 0; y < plain.height; ++y) {
        for (int x = 0; x < plain.width; ++x) {
            float nearest = 1e9F;
            for (const Vec2 ink : inked) {
                const float across = ink.x - static_cast<float>(x);
                const float down = ink.y - static_cast<float>(y);
                nearest = std::min(nearest, across * across + down * down);
            }
            const float beyond = std::sqrt(nearest) - outline;
            const int shade = rimmed.at(x, y).r;
            if ((beyond < -1.5F && shade < 255) || (beyond > 2 && shade > 0)) ++wrong;
        }
    }
    return wrong;
}

TEST(DrawingOutlines, ARimOfAnyThicknessCoversAllThatIsSoNearALetterAndNoMore) {
    Page page(150, 110);
    for (const float size : {14.0F, 36.0F}) {
        TextLabel label{.text = "@é%", .size = size, .outline_color = {}};
        const Image plain = page.show(label, {{30, 30}});
        for (const float share : {0.03F, 0.1F, 0.2F, 0.4F, 1.0F}) {
            label.outline = share * size;
            EXPECT_EQ(wrong_rim_pixels(plain, page.show(label, {{30, 30}}), label.outline), 0)
                << size << " " << share;
        }
    }
}

TEST_F(Drawing, ALineThatBreaksAtASoftHyphenLooksAsIfItWereWrittenWithOne) {
    const Transform2D middle{{100, 10}};
    for (const TextAlign align : {TextAlign::Left, TextAlign::Center, TextAlign::Right}) {
        EXPECT_EQ(show({.text = "Was\u00ADser\u00ADfall", .align = align, .wrap_width = 99}, middle),
                  show({.text = "Wasser-\nfall", .align = align}, middle));
        EXPECT_EQ(show({.text = "אבגד\u00ADהוזח", .align = align, .wrap_width = 66}, middle),
                  show({.text = "אבגד-\nהוזח", .align = align}, middle));
    }
    EXPECT_EQ(show({.text = "Was\u00ADser\u00AD"}), show({.text = "Wasser"}));
}

TEST_F(Drawing, AnEntityThatReusesAnIdInheritsNoText) {
    ASSERT_GT(count_of(show({.text = "old"}), WHITE), 0);
    world.despawn(shown);
    world.flush();
    ASSERT_EQ(world.spawn(Transform2D{{20, 20}}, TextLabel{}).id(), shown.id());
    EXPECT_EQ(count_of(draw(), BLACK), 200 * 100);
}

TEST_F(Drawing, HiddenShrunkenAndLostLabelsDrawNothing) {
    EXPECT_EQ(count_of(show({.text = "x", .visible = false}), BLACK), 200 * 100);
    EXPECT_EQ(count_of(show({.text = "x", .size = 0}), BLACK), 200 * 100);
    EXPECT_EQ(count_of(show({.text = "x"}, {.position = {20, 20}, .scale = {0, 0}}), BLACK), 200 * 100);
    EXPECT_EQ(count_of(show({.text = "x"}, {{NAN, 0}}), BLACK), 200 * 100);
    EXPECT_EQ(count_of(show({.text = "x"}, {{5000, 0}}), BLACK), 200 * 100);
    EXPECT_THAT(error_of([&] { show({.text = "x", .size = NAN}); }), mentions("TextLabel.size"));
    EXPECT_THAT(error_of([&] { draw(); }), mentions(keel::to_string(shown)));
}

TEST_F(Drawing, UnchangedLabelsAreNeitherShapedNorRasterizedAgain) {
    for (int i = 0; i < 1000; ++i)
        shown = world.spawn(Transform2D{{i % 150, i % 70}}, TextLabel{.text = std::to_string(i)});
    app.frame(0);
    const std::size_t rasterized = text.stats().rasterized;
    world.query<Transform2D, TextLabel>().each([](Transform2D& transform, TextLabel& label) {
        transform.position += 0.37F;
        label.color.r = 0;
    });
    app.frame(0);
    EXPECT_EQ(fonts.shaped_count(), 1000);
    EXPECT_EQ(text.stats().rasterized, rasterized);

    world.get<TextLabel>(shown)->text = "new";
    app.frame(0);
    EXPECT_EQ(fonts.shaped_count(), 1001);
}

TEST_F(Drawing, GlyphsThatArriveLaterShowInTheSameFrame) {
    show({.text = "abc"});
    show({.text = "def"});
    EXPECT_EQ(show({.text = "Quiz"}), Page().show({.text = "Quiz"}));
}

TEST_F(Drawing, ZoomingMakesFewGlyphsAndNeverOutgrowsTheAtlas) {
    const Entity camera = world.spawn(keel::Camera2D{});
    const Image first = show({.text = "Zoom", .space = Space::World, .align = TextAlign::Center}, {});
    const auto zoom_to = [&](float zoom) {
        world.get<keel::Camera2D>(camera)->zoom = zoom;
        app.frame(0);
    };
    for (int frame = 0; frame < 100; ++frame) zoom_to(1.01F + static_cast<float>(frame) / 100);
    EXPECT_LE(text.stats().rasterized, 30);

    // Resting at each size asks for exact glyphs every time.
    std::size_t most = 0;
    for (int step = 0; step < 40; ++step) {
        for (int rest = 0; rest < 2; ++rest) zoom_to(10 + static_cast<float>(step));
        most = std::max(most, text.stats().atlas_bytes);
    }
    EXPECT_THAT(most, testing::AllOf(testing::Gt(12 << 20), testing::Le(16 << 20)));
    EXPECT_LE(world.resource<keel::Renderer2D>().stats().textures, 24);
    zoom_to(1);
    EXPECT_EQ(draw(), first);
}

TEST_F(Drawing, ARenderSystemDrawsForOneFrame) {
    const TextLabel label{.text = "Direct"};
    const Image expected = Page().show(label);
    bool is_wanted = true;
    app.system(keel::Phase::Render, [&] {
        if (is_wanted) text.draw(label, {20, 20});
    });
    EXPECT_EQ(draw(), expected);
    is_wanted = false;
    EXPECT_EQ(count_of(draw(), BLACK), 200 * 100);
    EXPECT_THAT(error_of([&] { text.draw(label); }), mentions("render system"));
}

TEST_F(Drawing, AFontThatIsSavedAgainChangesThePicture) {
    const ScratchFolder folder;
    const Image expected = show({.text = "Wim"});
    write_file(folder / "game.ttf", read_file(KEEL_FONT_FOLDER "/DejaVuSansMono.ttf"));
    keel::setup_assets(app, {.folder = folder.path(), .hot_reload = true});
    const auto font = app.assets().load<keel::Font>("game.ttf");
    EXPECT_NE(show({.text = "Wim", .font = font}), expected);

    const auto version = app.assets().version(font);
    write_file(folder / "game.ttf", read_file(KEEL_FONT_FOLDER "/DejaVuSans.ttf"));
    for (int tries = 0; tries < 2000 && app.assets().version(font) == version; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        app.frame(keel::FIXED_DT);
    }
    EXPECT_EQ(draw(), expected);
}

TEST_F(Drawing, ASceneKeepsTheTextAndTheFont) {
    const ScratchFolder folder;
    const auto font = app.assets().load<keel::Font>(KEEL_FONT_FOLDER "/DejaVuSerif.ttf");
    const Image expected =
        show({.text = "Łódź \"{0}\"\nПривет", .font = font, .align = TextAlign::Center}, {{100, 10}});
    keel::save_scene(world, folder / "scene.json");
    Page other;
    keel::load_scene(other.world, folder / "scene.json");
    EXPECT_EQ(other.draw(), expected);
}

TEST_F(Drawing, PythonKeelsLabelStandsOnItsBaselineOnTheScreen) {
    const ScratchFolder folder;
    write_file(folder / "old.json", R"({"version": 1, "entities": [{"id": 1, "components": {
        "Transform2D": {"x": 10.0, "y": 70.0},
        "TextLabel": {"font_id": 0, "r": 1.0, "g": 0.0, "b": 0.0, "a": 1.0, "scale": 2.0, "visible": true}}}]})");
    const Entity entity = keel::load_scene(world, folder / "old.json").at(0);
    world.get<TextLabel>(entity)->text = "H";
    const Image image = draw();
    EXPECT_GT(count_of(image, RED), 100);
    EXPECT_EQ(ink_of(image).bottom, 70);
    EXPECT_NEAR(ink_of(image).top, 70 - 0.73 * 48, 1.5);
}

} // namespace
