#include "page.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <map>
#include <random>

namespace {

using keel::Image;
using keel::TextLabel;
using namespace support;

std::ptrdiff_t coloured_pixels(const Image& image) {
    return std::ranges::count_if(image.pixels, [](keel::Pixel pixel) {
        return std::max({pixel.r, pixel.g, pixel.b}) - std::min({pixel.r, pixel.g, pixel.b}) > 30;
    });
}

class BitmapEmoji : public testing::Test, public Page {
protected:
    void SetUp() override {
        if (std::string_view(KEEL_EMOJI_FONT).ends_with("NOTFOUND"))
            GTEST_SKIP() << "Noto Color Emoji is not installed";
        fonts.set_fallbacks({app.assets().load_or_throw<keel::Font>(KEEL_EMOJI_FONT)});
    }
};

TEST_F(BitmapEmoji, EachSequenceIsOneColouredPicture) {
    const float one = fonts.measure({.text = "🦊", .size = 40}).size.x;
    for (const std::string emoji :
         {"🦊", "😀", "❤\uFE0F", "👩\u200D🚀", "☝🏽", "🇵🇱", "1\uFE0F\u20E3", "🏳\uFE0F\u200D🌈"}) {
        const Image image = show({.text = emoji, .size = 40});
        EXPECT_GT(coloured_pixels(image), 200) << emoji;
        EXPECT_LE(ink_of(image).right, 21 + one) << emoji;
        EXPECT_EQ(fonts.measure({.text = emoji, .size = 40}).size.x, one) << emoji;
        EXPECT_FLOAT_EQ(fonts.graphemes({.text = "א" + emoji + "ב", .size = 40})[1].rect.size.x, one)
            << emoji;
    }
    const Image flag = show({.text = "🇵🇱", .size = 40});
    EXPECT_GT(flag.at(45, 35).g, 200) << "white above";
    EXPECT_LT(flag.at(45, 52).g, 60) << "red below";
}

TEST_F(BitmapEmoji, WhatIsTextByDefaultStaysText) {
    const TextLabel label{.text = "1 #©❤😀\uFE0E"};
    const Image with_font = show(label);
    fonts.set_fallbacks({});
    EXPECT_EQ(with_font, show(label));
}

TEST_F(BitmapEmoji, TakesTheLabelsAlphaButNeitherItsColourNorItsOutline) {
    const Image plain = show({.text = "🦊", .size = 40});
    EXPECT_EQ(plain,
              show({.text = "🦊", .size = 40, .color = {0, 0, 1}, .outline = 3, .outline_color = {0, 1, 0}}));
    EXPECT_NEAR(show({.text = "🦊", .size = 40, .color = {0, 0, 1, 0.5F}}).at(45, 40).r,
                plain.at(45, 40).r / 2.0, 1.5);
}

TEST_F(BitmapEmoji, ADamagedFontIsRefusedOrDrawsWhatItCan) {
    const std::string whole = read_file(KEEL_EMOJI_FONT);
    EXPECT_THAT(error_of([&] { keel::Font{whole.substr(0, whole.size() / 2)}; }), mentions("font"));

    std::size_t index = 0;
    for (const char byte : whole.substr(whole.find("CBLC") + 8, 4))
        index = index << 8 | static_cast<std::uint8_t>(byte);
    std::mt19937 random(1);
    for (int round = 0; round < 12; ++round) {
        std::string damaged = whole;
        for (int byte = 0; byte < 6; ++byte) damaged[index + 8 + random() % 80] = static_cast<char>(random());
        fonts.set_fallbacks({app.assets().add("damaged", keel::Font(damaged))});
        EXPECT_GT(count_of(show({.text = "H🦊😀🇵🇱", .size = 40}), WHITE), 50);
    }
}

/// Fonts are big-endian.
std::string font_numbers(int bytes, std::initializer_list<std::size_t> numbers) {
    std::string written;
    for (const std::size_t number : numbers)
        for (int byte = bytes - 1; byte >= 0; --byte) written += static_cast<char>(number >> (8 * byte));
    return written;
}

/// Makes colour fonts of DejaVu Sans Mono, by putting new tables in the place of those that Keel does not
/// read.
class ColorFont : public testing::Test, public Page {
public:
    static std::size_t glyph_of(char letter) { return static_cast<std::size_t>(letter - 29); }

    static std::string font_with(std::map<std::string, std::string> tables) {
        std::string font = read_file(KEEL_FONT_FOLDER "/DejaVuSansMono.ttf");
        const auto count = static_cast<std::size_t>(static_cast<std::uint8_t>(font[5]));
        std::map<std::string, std::string> records;
        for (std::size_t index = 0; index < count; ++index)
            records[font.substr(12 + 16 * index, 4)] = font.substr(16 + 16 * index, 12);
        records.erase("FFTM");
        if (tables.size() > 1) records.erase("gasp");
        for (const auto& [tag, table] : tables) {
            font.resize((font.size() + 3) / 4 * 4);
            records[tag] = font_numbers(4, {0, font.size(), table.size()});
            font += table;
        }
        EXPECT_EQ(records.size(), count);
        for (std::size_t at = 12; const auto& [tag, record] : records) {
            font.replace(at, 16, tag + record);
            at += 16;
        }
        return font;
    }
};

TEST_F(ColorFont, LayersAreDrawnInThePalettesColours) {
    // A is a red H under a green I.
    const std::string layers = font_numbers(2, {0, 1}) + font_numbers(4, {14, 20}) +
                               font_numbers(2, {2, glyph_of('A'), 0, 2, glyph_of('H'), 0, glyph_of('I'), 1});
    const std::string palette =
        font_numbers(2, {0, 2, 1, 2, 0, 14, 0}) + font_numbers(4, {0x0000ffff, 0x00ff00ff});
    const auto font =
        app.assets().add("layers", keel::Font(font_with({{"COLR", layers}, {"CPAL", palette}})));
    const Image image = show({.text = "AB", .font = font, .size = 60, .color = {0, 0, 1}});
    EXPECT_GT(count_of(image, RED), 100);
    EXPECT_GT(count_of(image, GREEN), 100);
    EXPECT_GT(count_of(image, BLUE), 100) << "B has no layers";

    const Image faded = show({.text = "A", .font = font, .size = 60, .color = {1, 1, 1, 0.5F}});
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
        if (image.pixels[at] != GREEN) continue;
        ASSERT_THAT(faded.pixels[at], is_about(keel::Pixel{0, 128, 0, 255}))
            << "no layer shows through another";
    }
}

TEST_F(ColorFont, AnSbixPictureStandsAtItsOriginAndIsScaled) {
    const ScratchFolder folder;
    keel::save_png(filled(40, 20, GREEN), folder / "a.png");
    const std::string picture = font_numbers(2, {4, 8}) + "png " + read_file(folder / "a.png");
    constexpr std::size_t GLYPHS = 4000;
    std::string strike = font_numbers(2, {80, 72});
    for (std::size_t glyph = 0; glyph < GLYPHS; ++glyph)
        strike += font_numbers(4, {4 + 4 * GLYPHS + (glyph > glyph_of('A') ? picture.size() : 0)});
    const std::string table = font_numbers(2, {1, 1}) + font_numbers(4, {1, 12}) + strike + picture;
    const auto font = app.assets().add("sbix", keel::Font(font_with({{"sbix", table}})));

    const TextLabel label{
        .text = "AB", .font = font, .size = 40, .vertical_align = keel::VerticalAlign::Baseline};
    const Image image = show(label, {{20, 60}});
    EXPECT_EQ(count_of(image, GREEN), 20 * 10);
    EXPECT_EQ(image.at(22, 46), GREEN);
    EXPECT_EQ(image.at(41, 55), GREEN);
    EXPECT_GT(count_of(image, WHITE), 50) << "B has no picture";
}

TEST_F(ColorFont, AKindThatIsNotDrawnIsNamedWhenItLoads) {
    const ScratchFolder folder;
    write_file(folder / "new.ttf", font_with({{"COLR", font_numbers(2, {1}) + std::string(32, '\0')}}));
    EXPECT_THAT(log_of([&] { app.assets().load<keel::Font>(folder / "new.ttf"); }),
                mentions("new.ttf", "COLR version 1"));
}

} // namespace
