#pragma once

#include <keel/assets/detail/asset_type.hpp>
#include <keel/ecs/entity.hpp>

#include <memory>
#include <span>
#include <unordered_set>
#include <vector>

namespace keel::detail {

struct AssetKeyHash {
    std::size_t operator()(AssetKey key) const { return static_cast<std::size_t>(key.id); }
};

/// The assets that a scene file's spawns have loaded. They stay while any version or copy of the scene does,
/// or any entity that it spawned.
class Loan {
public:
    std::unordered_set<AssetKey, AssetKeyHash> assets;

    void add_scene(const std::shared_ptr<const void>& scene);
    void add_entities(const World& world, std::span<const Entity> entities);
    /// A snapshot may bring back entities that have been forgotten, and then the loan never ends.
    void note_restore() { is_endless_ = has_forgotten_; }

    bool has_ended(const World& world);

private:
    std::vector<std::weak_ptr<const void>> scenes_;
    std::vector<Entity> entities_;
    /// The dead are forgotten whenever the list has doubled.
    std::size_t next_sweep_ = 0;
    bool has_forgotten_ = false;
    bool is_endless_ = false;
};

} // namespace keel::detail
