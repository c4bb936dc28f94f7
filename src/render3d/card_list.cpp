#include "card_list.hpp"

#include <keel/assets/assets.hpp>

namespace keel::render3d {

glm::mat3 upright_axes(const ViewVolume& view) {
    const Vec3 right = normalize_or_zero(view.axes[0] * Vec3(1, 0, 1));
    const Vec3 up{0, 1, 0};
    return {right, up, cross(up, right)};
}

CardList::CardList(World& world, Poses& poses)
    : assets_(setup_assets(world)),
      poses_(poses),
      billboards_(world.query<Entity, const Billboard, With<Transform3D>>()) {}

void CardList::add_specks(std::span<const Speck> specks, const SpeckLook& look) {
    speck_groups_.push_back({look, specks_.size(), specks.size()});
    specks_.insert(specks_.end(), specks.begin(), specks.end());
}

void CardList::forget_specks() {
    specks_.clear();
    speck_groups_.clear();
}

void CardList::gather(const ViewVolume& view, RenderStats3D& stats) {
    cards_.clear();
    textures_.clear();
    has_blended_ = false;
    std::size_t candidates = specks_.size();
    const glm::mat3 upright = upright_axes(view);
    for (const auto [entity, billboard] : billboards_) {
        if (!billboard.visible) continue;
        ++candidates;
        gather_billboard(view, upright, entity, billboard);
    }
    for (const SpeckGroup& group : speck_groups_) gather_specks(view, group);
    stats.drawn += cards_.size();
    stats.culled += candidates - cards_.size();
}

void CardList::set_look(Handle<Texture> texture, AlphaMode mode) {
    if (mode == AlphaMode::Blend && textures_.size() < cards_.size()) has_blended_ = true;
    textures_.resize(cards_.size(), {texture, color_use(mode)});
}

void CardList::gather_billboard(const ViewVolume& view, const glm::mat3& upright, Entity entity,
                                const Billboard& billboard) {
    const Mat4 pose = poses_.in_world(entity);
    const Vec2 size = billboard.size * Vec2(length(pose[0]), length(pose[1])) * poses_.mirrors(entity);
    const glm::mat3& axes = billboard.upright ? upright : view.axes;
    const Vec3 middle = Vec3(pose[3]) + axes * Vec3((0.5F - billboard.anchor) * size, 0);
    if (!view.touches({middle, length(size) / 2})) return;

    Card& card = cards_.emplace_back(Card{.position = middle,
                                          .size = size,
                                          .brightness = billboard.brightness,
                                          .alpha_mode = static_cast<std::uint8_t>(billboard.alpha_mode),
                                          .is_upright = billboard.upright,
                                          .color = billboard.color});
    if (const Texture* texture =
            billboard.region.size == Vec2(0) ? nullptr : assets_.get(billboard.texture)) {
        const Vec2 whole(texture->image.width, texture->image.height);
        card.picture = {billboard.region.position / whole, billboard.region.size / whole};
    }
    set_look(billboard.texture, billboard.alpha_mode);
}

void CardList::gather_specks(const ViewVolume& view, const SpeckGroup& group) {
    constexpr float HALF_DIAGONAL = 0.7072F;
    for (const auto& [position, size, color, rotation] :
         std::span(specks_).subspan(group.first, group.count)) {
        if (!view.touches({position, std::abs(size) * HALF_DIAGONAL})) continue;
        cards_.push_back({.position = position,
                          .rotation = rotation,
                          .size = Vec2(size),
                          .brightness = group.look.brightness,
                          .alpha_mode = static_cast<std::uint8_t>(group.look.alpha_mode),
                          .color = color});
    }
    set_look(group.look.texture, group.look.alpha_mode);
}

} // namespace keel::render3d
