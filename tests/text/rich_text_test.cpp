#include "page.hpp"
#include "support/allocation_counter.hpp"

#include <keel/translation/translations.hpp>

namespace {

using keel::Color;
using keel::Image;
using keel::Rect;
using keel::TextLabel;
using namespace support;

class RichText : public testing::Test, public Page {
public:
    Image markup(std::string source, Color color = {}) {
        return show({.text = std::move(source), .size = 40, .color = color, .is_markup = true});
    }

    keel::Translations& speak(const std::string& code, const std::string& entries) {
        keel::Translations& translations = keel::setup_translations(world);
        const std::string header =
            "msgid \"\"\nmsgstr \"Language: " + code + "\\nContent-Type: text/plain; charset=UTF-8\\n\"\n\n";
        translations.add(app.assets().add(code, keel::parse_catalog(header + entries, code + ".po")));
        translations.set_language(code);
        return translations;
    }
};

/// White wherever any colour is at its full.
Image brightness_of(Image image) {
    for (keel::Pixel& pixel : image.pixels)
        pixel.r = pixel.g = pixel.b = std::max({pixel.r, pixel.g, pixel.b});
    return image;
}

TEST_F(RichText, ASpanLooksLikeALabelOfItsColourAndSize) {
    const Image red = show({.text = "Hi", .size = 40, .color = Color::hex(0xff0000)});
    for (const std::string name : {"red", "#f00", "#FF0000", "#ff0000ff"})
        EXPECT_EQ(markup("[color=" + name + "]Hi[/color]", Color::hex(0x0000ff)), red) << name;
    EXPECT_EQ(markup("[size=1.5]Hi[/size]"), show({.text = "Hi", .size = 60}));
    EXPECT_EQ(markup("[color=red]Hi[/color]", {1, 1, 1, 0.5F}), markup("Hi", {1, 0, 0, 0.5F}));
}

TEST_F(RichText, ColoursDivideEvenALigatureAndMoveNothing) {
    const Image coloured = markup("f[color=red]i[/color]");
    EXPECT_GT(count_of(coloured, RED), 20);
    EXPECT_GT(count_of(coloured, WHITE), 20);
    EXPECT_EQ(brightness_of(coloured), markup("fi"));
    EXPECT_EQ(markup("ب[color=white]ب[/color]ب"), markup("ببب"));
}

TEST_F(RichText, AnIconKeepsItsColoursAndFadesWithTheLabel) {
    fonts.add_icon("gem", {app.assets().add("gem", keel::Texture{filled(4, 2, GREEN)})});
    const Image image = markup("I[icon=gem]I", Color::hex(0xff0000));
    EXPECT_EQ(count_of(image, GREEN), 80 * 40);
    EXPECT_GT(ink_of(image).right, 20 + 80 + 15);
    EXPECT_THAT(markup("[icon=gem]", {1, 0, 0, 0.5F}).at(40, 40), is_about(keel::Pixel{0, 128, 0, 255}));
}

TEST_F(RichText, ARevealNeitherReflowsNorShapesAgain) {
    TextLabel label{.text = "one three", .wrap_width = 90, .outline = 1, .outline_color = {1, 0, 0}};
    const Image whole = show(label);
    const Image so_far = show({.text = "one\nt", .outline = 1, .outline_color = {1, 0, 0}});
    const std::size_t shaped = fonts.shaped_count();
    label.revealed = 0;
    EXPECT_EQ(ink_of(show(label)).right, 0);
    label.revealed = 5;
    EXPECT_EQ(show(label), so_far);
    label.revealed = fonts.count_graphemes(label);
    EXPECT_EQ(show(label), whole);
    EXPECT_EQ(fonts.shaped_count(), shaped);
}

TEST_F(RichText, ARevealRunsInReadingOrderAndThroughLigatures) {
    const Ink whole = ink_of(show({.text = "שלום"}));
    const Ink first = ink_of(show({.text = "שלום", .revealed = 1}));
    EXPECT_EQ(first.right, whole.right);
    EXPECT_GT(first.left, whole.left + 20);
    EXPECT_LT(ink_of(show({.text = "fi", .size = 60, .revealed = 1})).right,
              ink_of(show({.text = "fi", .size = 60})).right - 8);
}

TEST_F(RichText, AnEffectMovesAndTintsEachGrapheme) {
    const Image expected = show({.text = "L", .color = {1, 0, 0}}, {{20, 50}});
    world.despawn(shown);
    world.flush();
    world.system(keel::Phase::Render, [](keel::TextRenderer& renderer) {
        renderer.draw({.text = "LL"}, {20, -200}, [](int index, const keel::Grapheme&) {
            return keel::GraphemeEffect{{0, 250}, {1, 0, 0, index == 0 ? 1.0F : 0.0F}};
        });
    });
    EXPECT_EQ(draw(), expected);
}

TEST_F(RichText, AnEllipsisLooksAsIfItWereWritten) {
    const float room = fonts.measure({.text = "שלום ש…"}).size.x + 1;
    EXPECT_EQ(show({.text = "שלום שלום שלום", .wrap_width = room, .max_lines = 1}),
              show({.text = "שלום ש…"}));
}

TEST_F(RichText, AClipHidesTheRestOfItsOwnLabelOnly) {
    const Ink ink = ink_of(show({.text = "███", .size = 60, .clip = Rect{{30, 40}, {50, 10}}}));
    EXPECT_EQ((std::array{ink.left, ink.top, ink.right, ink.bottom}), (std::array{30, 40, 80, 50}));
    world.spawn(keel::Transform2D{{150, 20}}, TextLabel{.text = "I"});
    world.flush();
    EXPECT_GT(ink_of(draw()).right, 150);
}

TEST_F(RichText, AWorldLabelObeysClip2D) {
    world.spawn(keel::Camera2D{});
    world.spawn(keel::Transform2D{{-50, 30}}, keel::Clip2D{{{0, 0}, {20, 10}}},
                TextLabel{.text = "███", .size = 60, .space = keel::Space::World});
    const Ink ink = ink_of(draw());
    EXPECT_EQ((std::array{ink.left, ink.top, ink.right, ink.bottom}), (std::array{100, 40, 120, 50}));
}

TEST_F(RichText, APhraseIsShownInTheLanguageOfTheMoment) {
    const Image english = show({.text = "Cat"});
    const Image polish = show({.text = "Kot"});
    EXPECT_EQ(show({.text = keel::tr("Cat")}), english);
    keel::Translations& translations = speak("pl", "msgid \"Cat\"\nmsgstr \"Kot\"\n");
    EXPECT_EQ(draw(), polish);
    translations.set_language("en");
    EXPECT_EQ(draw(), english);
}

TEST_F(RichText, ATickMeasuresTheSourceText) {
    speak("pl", "msgid \"Go\"\nmsgstr \"Naprzód\"\n");
    const TextLabel label{.text = keel::tr("Go")};
    int in_tick = 0;
    world.system(keel::Phase::Update, [&](keel::Fonts& own) { in_tick = own.count_graphemes(label); });
    EXPECT_EQ(fonts.count_graphemes(label), 7);
    world.tick();
    EXPECT_EQ(in_tick, 2);
    EXPECT_EQ(fonts.count_graphemes(label), 7);
}

TEST_F(RichText, ATranslationRunsInItsLanguagesDirectionAndAMissingOneInItsOwn) {
    speak("he", "msgid \"Keel is here\"\nmsgstr \"Keel פה\"\n");
    EXPECT_EQ(show({.text = keel::tr("Keel is here")}), show({.text = "\u200FKeel פה"}));
    EXPECT_NE(show({.text = keel::tr("Keel is here")}), show({.text = "Keel פה"}));
    EXPECT_EQ(show({.text = keel::tr("Hello!")}), show({.text = "Hello!"}));
}

TEST_F(RichText, QueuedLabelsThatDidNotChangeAllocateNothing) {
    speak("pl", "msgid \"Row {n}\"\nmsgstr \"[color=red]Wiersz[/color] {n}\"\n");
    std::vector<TextLabel> labels(100);
    for (int row = 0; TextLabel & label : labels) {
        label = {.text = keel::tr("Row {n}", {{"n", row}}), .outline = 1, .is_markup = true};
        ++row;
    }
    std::size_t allocations = 0;
    world.resource<keel::Renderer2D>().add_source(keel::Space::Screen, 0, [&](keel::Painter& painter) {
        const std::size_t before = allocations_so_far();
        for (const TextLabel& label : labels) {
            fonts.graphemes(label);
            text.queue(painter, label, {.origin = {0, fonts.measure(label).size.y}});
        }
        text.flush(painter);
        allocations = allocations_so_far() - before;
    });
    for (int frame = 0; frame < 3; ++frame) app.frame(0);
    EXPECT_GT(count_of(draw(), RED), 20);
    EXPECT_EQ(allocations, 0);
    EXPECT_EQ(fonts.shaped_count(), 100);
}

} // namespace
