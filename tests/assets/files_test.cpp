// What reads and writes files with no registry: images, JSON, and plain bytes.
#include "assets/fixture.hpp"

#include <keel/assets/json.hpp>
#include <keel/core/math.hpp>
#include <keel/core/random.hpp>

#include <charconv>

namespace {

using namespace keel;
using namespace std::string_literals;
using support::error_of;
using support::mentions;

constexpr Pixel RED{255, 0, 0, 255};
constexpr Pixel BLUE{0, 0, 255, 255};

Image decode(std::string_view bytes) {
    return decode_image(std::as_bytes(std::span(bytes)));
}

std::string little_endian(int number, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i));
    return text;
}

/// Rows from the bottom up, as both formats store them by default: all blue, under a top row of red.
std::string blue_under_red(int width, int height) {
    std::string rows;
    for (int i = 0; i < width * height; ++i) rows += i < width * (height - 1) ? "\xFF\0\0"s : "\0\0\xFF"s;
    return rows;
}

std::string tga_header(int width, int height) {
    return "\0\0\2"s + std::string(9, '\0') + little_endian(width, 2) + little_endian(height, 2) + "\x18\0"s;
}

std::string bmp_header(int width, int height) {
    return "BM" + std::string(8, '\0') + little_endian(54, 4) + little_endian(40, 4) +
           little_endian(width, 4) + little_endian(height, 4) + little_endian(1, 2) + little_endian(24, 2) +
           std::string(24, '\0');
}

TEST(Images, APngKeepsEveryPixelAndItsStraightAlpha) {
    const support::ScratchFolder folder;
    const Image image{2, 2, {RED, BLUE, {10, 200, 30, 0}, {255, 255, 255, 64}}};
    save_png(image, folder / "new/a.png");
    EXPECT_EQ(load_image(folder / "new/a.png"), image);
}

TEST(Images, RowZeroIsTheTopAndNoShortenedFilePasses) {
    for (const int side : {4, 64}) {
        for (const std::string& header : {tga_header(side, side), bmp_header(side, side)}) {
            const std::string file = header + blue_under_red(side, side);
            EXPECT_EQ(decode(file).at(0, 0), RED);
            EXPECT_EQ(decode(file).at(0, side - 1), BLUE);
            EXPECT_THAT(error_of([&] { decode(file.substr(0, file.size() - 1)); }), mentions("cut short"));
            for (std::size_t size = 0; size < file.size(); size += 13)
                EXPECT_THROW(decode(file.substr(0, size)), Error) << size;
        }
    }
}

TEST(Images, OneThatIsTooLargeIsRefusedFromItsHeader) {
    EXPECT_THAT(error_of([] { decode(tga_header(60000, 60000)); }), mentions("60000", "16384"));
    EXPECT_THAT(error_of([] { decode(bmp_header(4, -20000)); }), mentions("20000", "16384"));
}

TEST(Images, MisuseIsAnError) {
    const support::ScratchFolder folder;
    EXPECT_THAT(error_of([] { image_of_width(2).at(2, 0); }), mentions("(2, 0)", "2 by 1"));
    EXPECT_THAT(error_of([&] { save_png({2, 2, {RED}}, folder / "a.png"); }), mentions("a.png", "2 by 2"));
    EXPECT_THAT(error_of([&] { load_image(folder / "a.png"); }), mentions("a.png"));
}

struct ExpectedImage {
    int width = 0;
    int height = 0;
    int transparent_pixels = 0;
    Vec4 mean_rgba{};
    Vec4 top_left_rgba{};
    std::string rgba8_crc32{};
};
KEEL_REFLECT(ExpectedImage, width, height, transparent_pixels, mean_rgba, top_left_rgba, rgba8_crc32)

struct ExpectedSamples {
    std::map<std::string, ExpectedImage> images{};
};
KEEL_REFLECT(ExpectedSamples, images)

std::uint32_t crc32_of(const Image& image) {
    std::uint32_t crc = ~0U;
    for (const std::byte byte : std::as_bytes(std::span(image.pixels))) {
        crc ^= std::to_integer<std::uint32_t>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320);
    }
    return ~crc;
}

Vec4 as_vector(Pixel pixel) {
    return {pixel.r, pixel.g, pixel.b, pixel.a};
}

TEST(Images, TheSamplesDecodeAsExpected) {
    SKIP_WITHOUT_SAMPLES();
    ExpectedSamples expected;
    support::log_of(
        [&] { expected = load_json<ExpectedSamples>(support::samples() / "assets/expected.json"); });
    ASSERT_FALSE(expected.images.empty());
    World world;
    Assets& assets =
        setup_assets(world, {.folder = std::filesystem::absolute(support::samples() / "assets")});

    for (const auto& [name, wanted] : expected.images) {
        SCOPED_TRACE(name);
        const Image& image = assets.get(assets.load_or_throw<Texture>(name))->image;
        ASSERT_EQ(IVec2(image.width, image.height), IVec2(wanted.width, wanted.height));
        EXPECT_EQ(std::ranges::count(image.pixels, 0, &Pixel::a), wanted.transparent_pixels);
        Vec4 sum{};
        for (const Pixel pixel : image.pixels) sum += as_vector(pixel);
        // Only a JPEG has no checksum, since its decoders may round differently.
        const bool is_exact = !wanted.rgba8_crc32.empty();
        EXPECT_LE(distance(sum / static_cast<float>(image.pixels.size()), wanted.mean_rgba),
                  is_exact ? 0.02 : 1);
        EXPECT_LE(distance(as_vector(image.at(0, 0)), wanted.top_left_rgba), is_exact ? 0 : 3);
        EXPECT_TRUE(!is_exact || crc32_of(image) == std::stoul(wanted.rgba8_crc32, nullptr, 16));

        const std::string file = support::read_file(support::samples() / "assets" / name);
        EXPECT_THROW(decode(file.substr(0, file.size() * 3 / 4)), Error);
    }
}

struct Settings {
    float volume = 0.8F;
    IVec2 window{800, 600};
    std::map<std::string, std::vector<Filter>> bindings{{"jump", {Filter::Linear}}};

    bool operator==(const Settings&) const = default;
};
KEEL_REFLECT(Settings, volume, window, bindings)

TEST(JsonFiles, AStructIsSavedReadablyAndLoadsBack) {
    const support::ScratchFolder folder;
    const Settings settings{.volume = 0.1F, .bindings = {{"duck", {Filter::Nearest, Filter::Linear}}}};
    save_json(settings, folder / "settings.json");
    EXPECT_EQ(support::read_file(folder / "settings.json"), R"({
  "volume": 0.1,
  "window": [800, 600],
  "bindings": {
    "duck": ["Nearest", "Linear"]
  }
}
)");
    EXPECT_EQ(load_json<Settings>(folder / "settings.json"), settings);
}

TEST(JsonFiles, MissingFieldsKeepTheirDefaultsAndUnknownOnesGetOneWarning) {
    const std::string log = support::log_of(
        [] { EXPECT_EQ(parse_json<Settings>(R"({"volume": 1, "a": 1, "b": 2})"), Settings{.volume = 1}); });
    EXPECT_THAT(log, mentions("Settings.a, Settings.b"));
    EXPECT_EQ(count_lines(log), 1);
}

// The web has a writer of its own.
TEST(JsonFiles, NumbersAreWrittenAsTheStandardLibraryWritesThem) {
    const auto expect_standard = [](auto value) {
        std::array<char, 32> digits{};
        const std::string standard(digits.data(),
                                   std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
        EXPECT_EQ(to_json(value), standard + "\n");
    };
    for (const double value : {0.0, -0.0, 1.0, 0.001, 0.0001, 0.00012, 1e4, 1e5, 12e4, 1e100, 5e-324, 0x1p70})
        expect_standard(value);
    Random random;
    for (int power = -30; power <= 30; ++power) {
        for (int most = 9; most < 100'000'000; most *= 10) {
            const double value = random.integer(-most, most) * std::pow(10.0, power);
            expect_standard(value);
            expect_standard(static_cast<float>(value));
        }
    }
}

TEST(JsonFiles, HandlesNeedAScene) {
    EXPECT_THAT(error_of([] { to_json(Tuning{.icon = {1}}); }), mentions("Texture", "scene"));
    EXPECT_THAT(error_of([] { parse_json<Tuning>(R"({"icon": "a.png"})"); }), mentions("icon", "Texture"));
}

TEST(AtomicWrites, KeepLinksAndPermissions) {
    using std::filesystem::perms;
    const support::ScratchFolder folder;
    support::write_file(folder / "real", "old");
    std::filesystem::permissions(folder / "real", perms::owner_read | perms::owner_write);
    std::filesystem::create_symlink("real", folder / "link");
    write_file_atomically(folder / "link", "new\0!"s);
    EXPECT_EQ(read_whole_file(folder / "real"), "new\0!"s);
    EXPECT_EQ(std::filesystem::status(folder / "real").permissions(), perms::owner_read | perms::owner_write);
}

TEST(AtomicWrites, NameThePathThatTheyCannotWrite) {
    const support::ScratchFolder folder;
    support::write_file(folder / "saves/file", "");
    EXPECT_THAT(error_of([&] { write_file_atomically(folder / "saves", ""); }),
                mentions("saves", "regular file"));
    EXPECT_THAT(error_of([&] { write_file_atomically(folder / "saves/file/a", ""); }), mentions("file/a"));
}

} // namespace
