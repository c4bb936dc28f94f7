#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace keel {

/// Larger images are refused before they are decoded.
inline constexpr int MAX_IMAGE_SIDE = 16384;

/// sRGB, with straight (not premultiplied) alpha.
struct Pixel {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    bool operator==(const Pixel&) const = default;
};

struct Image {
    int width = 0;
    int height = 0;
    /// Row by row, from the top.
    std::vector<Pixel> pixels{};

    /// Throws outside the image.
    Pixel& at(int x, int y);
    const Pixel& at(int x, int y) const;

    bool operator==(const Image&) const = default;
};

/// PNG, JPEG, BMP or TGA, told apart by content.
Image load_image(const std::filesystem::path& path);
Image decode_image(std::span<const std::byte> bytes);

void save_png(const Image& image, const std::filesystem::path& path);

} // namespace keel
