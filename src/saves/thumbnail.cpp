#include "thumbnail.hpp"

#include <stb_image_write.h>

namespace keel::saves {

Image take_picture(const Graphics& graphics) {
    constexpr float LONGER_SIDE = 192;
    const Vec2 frame = graphics.frame().size();
    const IVec2 size = glm::round(frame * (LONGER_SIDE / std::max(frame.x, frame.y)));
    return graphics.scaled_frame(2 * glm::max(size, 1));
}

std::string encode_thumbnail(const Image& picture) {
    constexpr int QUALITY = 75;
    const IVec2 size{picture.width / 2, picture.height / 2};
    std::vector<std::uint8_t> colors;
    for (int y = 0; y < 2 * size.y; y += 2) {
        for (int x = 0; x < 2 * size.x; x += 2) {
            for (const auto channel : {&Pixel::r, &Pixel::g, &Pixel::b}) {
                const int sum = picture.at(x, y).*channel + picture.at(x + 1, y).*channel +
                                picture.at(x, y + 1).*channel + picture.at(x + 1, y + 1).*channel;
                colors.push_back(static_cast<std::uint8_t>((sum + 2) / 4));
            }
        }
    }
    std::string bytes;
    const auto append = [](void* to, void* data, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data),
                                              static_cast<std::size_t>(count));
    };
    if (!colors.empty()) stbi_write_jpg_to_func(append, &bytes, size.x, size.y, 3, colors.data(), QUALITY);
    return bytes;
}

} // namespace keel::saves
