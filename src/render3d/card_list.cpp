#include "render3d/card_list.hpp"

#include <keel/assets/assets.hpp>

#include <algorithm>

namespace keel::render3d {

CardList::CardList(World& world, Poses& poses)
    : assets_(setup_assets(world)),
      poses_(poses),
      billboards_(world.query<Entity, const Billboard, With<Transform3D>>()) {}

void CardList::add_specks(std::span<const Speck> specks, const SpeckLook& look) {
    speck_groups_.push_back(
        {0, {look.texture, look.alpha_mode, look.brightness}, specks_.size(), specks.size()});
    specks_.insert(specks_.end(), specks.begin(), specks.end());
}

void CardList::forget_specks() {
    specks_.clear();
    speck_groups_.clear();
}

void CardList::gather(const ViewVolume& view, RenderStats3D& stats) {
    cards_.clear();
    runs_.clear();
    std::size_t candidates = specks_.size();
    for (const auto [entity, billboard] : billboards_) {
        if (!billboard.visible) continue;
        ++candidates;
        gather_billboard(view, entity, billboard);
    }
    for (const CardRun& group : speck_groups_) gather_specks(view, group);
    stats.drawn += cards_.size();
    stats.culled += candidates - cards_.size();
}

void CardList::gather_billboard(const ViewVolume& view, Entity entity, const Billboard& billboard) {
    const Mat4 pose = poses_.in_world(entity);
    Card card{.position = pose[3],
              .size = billboard.size * Vec2(length(pose[0]), length(pose[1])),
              .anchor = billboard.anchor,
              .color = billboard.color};
    if (!view.touches({card.position, length((glm::abs(card.anchor - 0.5F) + 0.5F) * card.size)})) return;

    if (const Texture* texture =
            billboard.region.size == Vec2(0) ? nullptr : assets_.get(billboard.texture)) {
        const Vec2 whole(texture->image.width, texture->image.height);
        card.picture = {billboard.region.position / whole, billboard.region.size / whole};
    }
    const CardLook look{billboard.texture, billboard.alpha_mode, billboard.brightness, billboard.upright};
    runs_.push_back({view.locate(card.position).z, look, cards_.size(), 1});
    cards_.push_back(card);
}

void CardList::gather_specks(const ViewVolume& view, const CardRun& group) {
    constexpr float HALF_DIAGONAL = 0.7072F;
    const std::span<const Speck> specks = std::span(specks_).subspan(group.first, group.count);
    seen_.clear();
    for (std::uint32_t i = 0; i < specks.size(); ++i) {
        if (view.touches({specks[i].position, std::abs(specks[i].size) * HALF_DIAGONAL}))
            seen_.emplace_back(view.locate(specks[i].position).z, i);
    }
    if (seen_.empty()) return;
    // Only blending depends on the order.
    if (group.look.alpha_mode == AlphaMode::Blend) std::ranges::sort(seen_, std::greater());

    CardRun run{0, group.look, cards_.size(), seen_.size()};
    for (const auto& [depth, index] : seen_) {
        const auto& [position, size, color, rotation] = specks[index];
        cards_.push_back({.position = position, .rotation = rotation, .size = Vec2(size), .color = color});
        run.depth += depth / static_cast<float>(run.count);
    }
    runs_.push_back(run);
}

} // namespace keel::render3d
