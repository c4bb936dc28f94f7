#include "assets/hdr_image.hpp"

#include <keel/assets/files.hpp>
#include <keel/assets/image.hpp>
#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

namespace keel {
namespace {

/// Feeds stb_image, and notices when it wants more than there is. Left alone it would make up the rest of a
/// BMP, TGA or JPEG, and a half-written file would pass for a good one.
struct ImageSource {
    std::span<const std::byte> rest;
    /// The buffer that stb fills ahead of need, so that a short read into it means nothing.
    const char* read_ahead = nullptr;
    bool is_cut_short = false;

    std::span<const std::byte> take(int count) {
        const auto taken = rest.first(std::min(rest.size(), static_cast<std::size_t>(count)));
        rest = rest.subspan(taken.size());
        return taken;
    }

    static int read(void* self, char* data, int size) {
        auto& source = *static_cast<ImageSource*>(self);
        if (!source.read_ahead) source.read_ahead = data;
        const auto taken = source.take(size);
        std::ranges::copy(taken, reinterpret_cast<std::byte*>(data));
        if (std::ssize(taken) < size && (taken.empty() || data != source.read_ahead))
            source.is_cut_short = true;
        return static_cast<int>(taken.size());
    }
    /// stb would wait for ever for the rest of a row of runs, so past the end it gets line feeds.
    static int read_padded(void* self, char* data, int size) {
        const int count = read(self, data, size);
        if (count > 0) return count;
        std::fill_n(data, size, '\n');
        return size;
    }
    static void skip(void* self, int count) { static_cast<ImageSource*>(self)->take(count); }
    static int is_at_end(void* self) { return static_cast<ImageSource*>(self)->rest.empty(); }
};

constexpr stbi_io_callbacks IMAGE_CALLBACKS{ImageSource::read, ImageSource::skip, ImageSource::is_at_end};

void check_image_size(std::span<const std::byte> bytes) {
    int width = 0;
    int height = 0;
    const int size = static_cast<int>(std::min<std::uintmax_t>(bytes.size(), MAX_FILE_SIZE));
    if (!stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), size, &width, &height,
                               nullptr))
        throw Error("it is not a PNG, JPEG, BMP or TGA image, or its header is damaged or far too large");
    // A BMP that is stored from the top down has a negative height.
    if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE || height < -MAX_IMAGE_SIDE) {
        throw Error(fmt::format("the image is {} by {} pixels, and the limit is {} a side", width, height,
                                MAX_IMAGE_SIDE));
    }
}

} // namespace

const Pixel& Image::at(int x, int y) const {
    const auto index = static_cast<std::size_t>(std::int64_t{y} * width + x);
    if (x < 0 || y < 0 || x >= width || y >= height || index >= pixels.size()) {
        throw Error(fmt::format("there is no pixel ({}, {}) in a {} by {} image that holds {} pixels", x, y,
                                width, height, pixels.size()));
    }
    return pixels[index];
}

Pixel& Image::at(int x, int y) {
    return const_cast<Pixel&>(std::as_const(*this).at(x, y));
}

Image decode_image(std::span<const std::byte> bytes) {
    check_image_size(bytes);
    Image image;
    ImageSource source{bytes};
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_callbacks(&IMAGE_CALLBACKS, &source, &image.width, &image.height, nullptr, 4),
        stbi_image_free);
    if (source.is_cut_short) throw Error("the image is cut short");
    if (!decoded) throw Error(fmt::format("the image is damaged ({})", stbi_failure_reason()));
    if (image.width == 0 || image.height == 0) throw Error("the image has no pixels");
    const auto* first = reinterpret_cast<const Pixel*>(decoded.get());
    image.pixels.assign(first, first + std::ptrdiff_t{image.width} * image.height);
    return image;
}

HdrImage decode_hdr_image(std::span<const std::byte> bytes) {
    check_image_size(bytes);
    constexpr stbi_io_callbacks callbacks{ImageSource::read_padded, ImageSource::skip,
                                          ImageSource::is_at_end};
    HdrImage image;
    ImageSource source{bytes};
    const std::unique_ptr<float, void (*)(void*)> decoded(
        stbi_loadf_from_callbacks(&callbacks, &source, &image.size.x, &image.size.y, nullptr, 3),
        stbi_image_free);
    if (source.is_cut_short) throw Error("the image is cut short");
    if (!decoded) throw Error(fmt::format("the image is damaged ({})", stbi_failure_reason()));
    if (image.size.x <= 0 || image.size.y <= 0) throw Error("the image has no pixels");
    const auto* first = reinterpret_cast<const Vec3*>(decoded.get());
    image.pixels.assign(first, first + std::ptrdiff_t{image.size.x} * image.size.y);
    return image;
}

Image load_image(const std::filesystem::path& path) {
    const std::string bytes = read_whole_file(path);
    try {
        return decode_image(std::as_bytes(std::span(bytes)));
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
}

void save_png(const Image& image, const std::filesystem::path& path) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    const auto is_side = [](int side) { return side > 0 && side <= MAX_IMAGE_SIDE; };
    if (!is_side(image.width) || !is_side(image.height) ||
        std::ssize(image.pixels) != std::ptrdiff_t{image.width} * image.height ||
        !stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.pixels.data(), 0)) {
        throw Error(fmt::format("cannot write {}: {} pixels do not make a {} by {} PNG", path.string(),
                                image.pixels.size(), image.width, image.height));
    }
    write_file_atomically(path, bytes);
}

} // namespace keel
