#include "style.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

namespace keel::particles {

void EmitterCheck::note_reloads(const EventRange<AssetReloaded>& reloads) {
    if (reloads.empty()) return;
    has_reloaded_ = true;
    logged_.clear();
}

bool EmitterCheck::admits(float rate, Interval lifetime, float drag, Entity owner) {
    const std::array fields{std::pair("rate", rate), std::pair("style.lifetime", lifetime.low),
                            std::pair("style.lifetime", lifetime.high), std::pair("style.drag", drag)};
    for (const auto& [name, value] : fields) {
        if (std::isfinite(value) && value >= 0) continue;
        const std::string problem =
            fmt::format("{} must be a finite number, zero or more, not {}", name, value);
        const std::string message =
            fmt::format("the particle emitter of {}: {}", owner ? to_string(owner) : "a burst", problem);
        if (!has_reloaded_) throw Error(message);
        if (logged_.insert(problem).second) log_error(message);
        return false;
    }
    return true;
}

Handle<Texture> add_soft_dot(Assets& assets) {
    const auto dot = [](Vec2 point) { return Color{.a = 1 - glm::smoothstep(0.15F, 1.0F, length(point))}; };
    return assets.add("keel:soft dot", Texture::generate({32, 32}, dot));
}

} // namespace keel::particles
