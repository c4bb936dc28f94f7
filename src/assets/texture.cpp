#include <keel/assets/assets.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

std::uint8_t to_byte(float part) {
    return part > 0 ? static_cast<std::uint8_t>(std::lround(std::min(part, 1.0F) * 255)) : 0;
}

Color checkerboard(Vec2 point) {
    const IVec2 square = (point + 1.0F) * 4.0F;
    return Color::hex((square.x + square.y) % 2 == 0 ? 0xff00ff : 0);
}

} // namespace

Texture Texture::generate(IVec2 size, const std::function<Color(Vec2)>& shade, TextureOptions options) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > MAX_IMAGE_SIDE)
        throw Error(fmt::format("a texture's sides are from 1 to {} texels, not {}x{}", MAX_IMAGE_SIDE,
                                size.x, size.y));
    Image image{size.x, size.y};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Color color = shade((Vec2{x, y} + 0.5F) / Vec2(size) * 2.0F - 1.0F);
            image.pixels.push_back({to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)});
        }
    }
    return {std::move(image), options};
}

void Texture::keel_on_register(Assets& assets) {
    assets.set_placeholder(generate({8, 8}, checkerboard, {}));
    assets.add_loader<Texture>({".png", ".jpg", ".jpeg", ".bmp", ".tga"}, [](LoadContext& file) {
        return Texture{decode_image(file.bytes()), file.options<TextureOptions>()};
    });
}

} // namespace keel
