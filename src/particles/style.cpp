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
    const auto dot = [](Vec2 point) { return Color{.a = 1 - glm::smoothstep(0.15F, 1.0F, length(point))}; };
    return assets.add("keel:soft dot", Texture::generate({32, 32}, dot));
}

} // namespace keel::particles
