#include <keel/assets/assets.hpp>

namespace keel {
namespace {

Image checkerboard() {
    constexpr int side = 8;
    Image image{side, side, std::vector(std::size_t{side} * side, Pixel{0, 0, 0, 255})};
    for (int y = 0; y < side; ++y) {
        for (int x = y % 2; x < side; x += 2) image.at(x, y) = {255, 0, 255, 255};
    }
    return image;
}

} // namespace

void Texture::keel_on_register(Assets& assets) {
    assets.set_placeholder(Texture{checkerboard()});
    assets.add_loader<Texture>({".png", ".jpg", ".jpeg", ".bmp", ".tga"}, [](LoadContext& file) {
        return Texture{decode_image(file.bytes()), file.options<TextureOptions>()};
    });
}

} // namespace keel
