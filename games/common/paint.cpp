#include "paint.hpp"

namespace common {

keel::Texture paint(keel::IVec2 size, const std::function<keel::Color(keel::Vec2)>& shade, keel::Wrap wrap) {
    const auto byte = [](float part) {
        return static_cast<std::uint8_t>(std::lround(keel::clamp(part, 0.0F, 1.0F) * 255));
    };
    keel::Image image{size.x, size.y};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const keel::Color color = shade((keel::Vec2{x, y} + 0.5F) / keel::Vec2(size) * 2.0F - 1.0F);
            image.pixels.push_back({byte(color.r), byte(color.g), byte(color.b), byte(color.a)});
        }
    }
    return {std::move(image), {.filter = keel::Filter::Linear, .wrap = wrap}};
}

} // namespace common
