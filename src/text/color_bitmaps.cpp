// The tables are as OpenType's specification lays them out. A strike is the set of pictures for one size.
#include "color_bitmaps.hpp"

#include "face.hpp"

#include <keel/core/error.hpp>

#include <algorithm>

namespace keel::text {
namespace {

// Only a damaged font has more.
constexpr std::uint32_t MAX_STRIKES = 64;
constexpr std::uint32_t MAX_PNG_SIDE = 1024;
constexpr std::uint32_t MAX_GLYPHS = 65536;

struct StrikeGlyph {
    std::string_view png{};
    /// The strike's pixels to the em.
    float size = 0;
    /// From the pen to the top-left corner, y down.
    Vec2 offset{};
};

std::string_view slice(std::string_view table, std::uint64_t offset, std::uint64_t length = UINT32_MAX) {
    if (offset >= table.size()) return {};
    return table.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
}

IVec2 size_of_png(std::string_view png) {
    const std::uint32_t width = read_number(png, 16, 4);
    const std::uint32_t height = read_number(png, 20, 4);
    if (slice(png, 1, 3) != "PNG" || slice(png, 12, 4) != "IHDR" || std::max(width, height) > MAX_PNG_SIDE)
        return {};
    return {width, height};
}

StrikeGlyph find_in_cbdt(const ColorBitmaps& font, std::uint64_t strike, std::uint32_t glyph) {
    const std::string_view record = slice(font.cblc, 8 + 48 * strike, 48);
    const std::string_view ranges = slice(font.cblc, read_number(record, 0, 4));
    const std::uint64_t range_count = std::min(read_number(record, 8, 4), MAX_GLYPHS);
    for (std::uint64_t range = 0; range < range_count; ++range) {
        const std::uint32_t first = read_number(ranges, 8 * range, 2);
        if (glyph < first || glyph > read_number(ranges, 8 * range + 2, 2)) continue;
        const std::string_view index = slice(ranges, read_number(ranges, 8 * range + 4, 4));
        const std::uint32_t index_format = read_number(index, 0, 2);
        const std::uint32_t image_format = read_number(index, 2, 2);
        // The other formats are for pictures that all have the same metrics, which emoji fonts do not use.
        if ((index_format != 1 && index_format != 3) || (image_format != 17 && image_format != 18)) break;
        const unsigned step = index_format == 1 ? 4 : 2;
        const std::uint64_t entry = 8 + std::uint64_t{step} * (glyph - first);
        const std::uint64_t begin = read_number(index, entry, step);
        const std::uint64_t end = read_number(index, entry + step, step);
        if (end <= begin) break;
        const std::string_view data = slice(font.cbdt, read_number(index, 4, 4) + begin, end - begin);
        const auto bearing = [&](unsigned at) { return static_cast<std::int8_t>(read_number(data, at, 1)); };
        return {slice(data, image_format == 17 ? 9 : 12), static_cast<float>(read_number(record, 45, 1)),
                Vec2(bearing(2), -bearing(3))};
    }
    return {};
}

StrikeGlyph find_in_sbix(const ColorBitmaps& font, std::uint64_t strike, std::uint32_t glyph) {
    const std::string_view pictures = slice(font.sbix, read_number(font.sbix, 8 + 4 * strike, 4));
    const auto data_of = [&](std::uint64_t index) {
        const std::uint32_t begin = read_number(pictures, 4 + 4 * index, 4);
        const std::uint32_t end = read_number(pictures, 8 + 4 * index, 4);
        return slice(pictures, begin, std::max(begin, end) - begin);
    };
    std::string_view data = data_of(glyph);
    if (slice(data, 4, 4) == "dupe") data = data_of(read_number(data, 8, 2));
    const auto origin = [&](unsigned at) { return static_cast<std::int16_t>(read_number(data, at, 2)); };
    const std::string_view png = slice(data, 8);
    return {png, static_cast<float>(read_number(pictures, 0, 2)),
            Vec2(origin(0), -origin(2) - size_of_png(png).y)};
}

/// The mean of `image` over a box, with colours weighted by alpha. A box of one texel filters bilinearly.
Pixel mean_over(const Image& image, Vec2 center, float side) {
    const Vec2 low = center - side / 2;
    const Vec2 high = center + side / 2;
    const IVec2 first = glm::max(IVec2(glm::floor(low)), 0);
    const IVec2 last = glm::min(IVec2(glm::ceil(high)), IVec2{image.width, image.height});
    Vec4 sum{};
    for (int y = first.y; y < last.y; ++y) {
        for (int x = first.x; x < last.x; ++x) {
            const Vec2 overlap = glm::min(high, Vec2(x + 1, y + 1)) - glm::max(low, Vec2(x, y));
            const Pixel pixel = image.at(x, y);
            sum += Vec4(pixel.r, pixel.g, pixel.b, 1) * (overlap.x * overlap.y * static_cast<float>(pixel.a));
        }
    }
    if (sum.w <= 0) return {};
    const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(part)); };
    return {byte(sum.x / sum.w), byte(sum.y / sum.w), byte(sum.z / sum.w), byte(sum.w / (side * side))};
}

} // namespace

std::uint32_t read_number(std::string_view table, std::uint64_t offset, unsigned bytes) {
    if (offset + bytes > table.size()) return 0;
    std::uint32_t number = 0;
    for (const char byte : slice(table, offset, bytes))
        number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

GlyphBitmap ColorBitmaps::rasterize(std::uint32_t glyph, float size) const {
    // The smallest strike that is large enough, or else the largest.
    StrikeGlyph best;
    const std::uint32_t strikes = std::min(read_number(sbix.empty() ? cblc : sbix, 4, 4), MAX_STRIKES);
    for (std::uint32_t strike = 0; strike < strikes; ++strike) {
        const StrikeGlyph found =
            sbix.empty() ? find_in_cbdt(*this, strike, glyph) : find_in_sbix(*this, strike, glyph);
        const bool is_better =
            best.size < size ? found.size > best.size : found.size >= size && found.size < best.size;
        if (is_better && size_of_png(found.png).x > 0) best = found;
    }
    if (best.png.empty()) return {};

    const float scale = size / best.size;
    const Vec2 low = glm::floor(best.offset * scale);
    const Vec2 extent = glm::ceil((best.offset + Vec2(size_of_png(best.png))) * scale) - low;
    if (std::max(extent.x, extent.y) > MAX_GLYPH_SIDE) return {};
    Image image;
    try {
        image = decode_image(std::as_bytes(std::span(best.png)));
    } catch (const Error&) {
        return {};
    }
    GlyphBitmap bitmap{IVec2(low), IVec2(extent)};
    const float side = std::max(1 / scale, 1.0F);
    for (int y = 0; y < bitmap.size.y; ++y) {
        for (int x = 0; x < bitmap.size.x; ++x)
            bitmap.colors.push_back(mean_over(image, (low + Vec2(x, y) + 0.5F) / scale - best.offset, side));
    }
    return bitmap;
}

} // namespace keel::text
