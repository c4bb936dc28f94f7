#include "assets/loan.hpp"

#include <keel/ecs/world.hpp>

#include <algorithm>

namespace keel::detail {
namespace {

bool is_despawned(const World& world, Entity entity) {
    return !world.is_alive(entity) && !world.is_pending(entity);
}

} // namespace

void Loan::add_scene(const std::shared_ptr<const void>& scene) {
    std::erase_if(scenes_, [&](const auto& known) { return known.expired() || known.lock() == scene; });
    scenes_.emplace_back(scene);
}

void Loan::add_entities(const World& world, std::span<const Entity> entities) {
    if (entities_.size() >= next_sweep_) {
        has_forgotten_ |= std::erase_if(entities_, [&](Entity old) { return is_despawned(world, old); }) > 0;
        constexpr std::size_t FEWEST_TO_SWEEP = 1024;
        next_sweep_ = std::max(2 * entities_.size(), FEWEST_TO_SWEEP);
    }
    entities_.insert(entities_.end(), entities.begin(), entities.end());
}

bool Loan::has_ended(const World& world) {
    if (is_endless_ || !std::ranges::all_of(scenes_, [](const auto& scene) { return scene.expired(); }))
        return false;
    // One that lives is enough, and it is asked first the next time.
    const auto living =
        std::ranges::find_if(entities_, [&](Entity one) { return !is_despawned(world, one); });
    if (living == entities_.end()) return true;
    std::rotate(entities_.begin(), living, entities_.end());
    return false;
}

} // namespace keel::detail
