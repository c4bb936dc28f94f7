#include "particles/style.hpp"

#include <fmt/core.h>

namespace keel::particles {

void check_emitter(float rate, Interval lifetime, float drag, Entity owner) {
    const std::array fields{std::pair("rate", rate), std::pair("style.lifetime", lifetime.low),
                            std::pair("style.lifetime", lifetime.high), std::pair("style.drag", drag)};
    for (const auto& [name, value] : fields) {
        if (std::isfinite(value) && value >= 0) continue;
        throw Error(
            fmt::format("the particle emitter of {}: {} must be a finite number, zero or more, not {}",
                        owner ? to_string(owner) : "a burst", name, value));
    }
}

Handle<Texture> add_soft_dot(Assets& assets) {
    constexpr int SIDE = 32;
    Image image{SIDE, SIDE};
    for (int i = 0; i < SIDE * SIDE; ++i) {
        const float radius = length((Vec2(IVec2{i % SIDE, i / SIDE}) + 0.5F) / (SIDE / 2.0F) - 1.0F);
        image.pixels.push_back(
            {255, 255, 255,
             static_cast<std::uint8_t>(std::lround(255 * (1 - glm::smoothstep(0.15F, 1.0F, radius))))});
    }
    return assets.add("keel:soft dot", Texture{image, {.filter = Filter::Linear}});
}

} // namespace keel::particles
