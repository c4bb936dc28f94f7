#include "draw_order.hpp"

#include <algorithm>
#include <cmath>

namespace keel::render3d {
namespace {

Surface surface_of(const ViewVolume& view, MeshList& meshes, const TranslucentMesh& mesh) {
    if (mesh.batch->is_skinned) {
        ViewBox box = ViewBox::of(view.locate(mesh.ball.center), Vec3(mesh.ball.radius));
        box.radius = mesh.ball.radius;
        return {box};
    }
    const MeshShape& shape = mesh.batch->look->mesh->shape();
    const Mat4 matrix = meshes.matrix_of(mesh);
    const glm::mat3 axes = view.to_view() * glm::mat3(matrix);
    const Vec3 origin = view.locate(matrix[3]);
    return {ViewBox::of(shape.box(), axes, origin), &shape, axes, origin};
}

ViewBox box_around(std::span<const Surface> surfaces) {
    if (surfaces.size() == 1) return surfaces.front().box;
    Bounds all{Vec3(INFINITY), Vec3(-INFINITY)};
    for (const Surface& surface : surfaces) {
        const Vec3 extent = surface.box.extent();
        all = {glm::min(all.low, surface.box.center - extent),
               glm::max(all.high, surface.box.center + extent)};
    }
    return ViewBox::of(all.center(), all.size() / 2.0F);
}

/// Whether one of those faces may lie behind another.
bool may_cover_itself(const Surface& surface, Side side, const TranslucentMesh& mesh) {
    if (!surface.shape || mesh.batch->look->mesh->morphs) return true;
    return side == Side::Both ? !surface.shape->is_flat() : !surface.shape->is_convex();
}

bool extend(MeshDraw& draw, const MeshDraw& next) {
    if (draw.batch != next.batch) return false;
    draw.count += next.count;
    return true;
}

} // namespace

void DrawOrder::arrange(const ViewVolume& view, MeshList& meshes, const CardList& cards) {
    cards_.clear();
    deal_cards(view, cards);
    solid_.assign(meshes.draws(VIEW_PASS).begin(), meshes.draws(VIEW_PASS).end());
    radix_sort(solid_cards_, scratch_);
    for (const SortEntry card : solid_cards_) append(solid_, cards, card.index);

    translucent_.clear();
    if (meshes.translucent().empty() && (facing_cards_.empty() || upright_cards_.empty()))
        return arrange_parallel_cards(cards);

    occluders_.clear();
    add_upright_occluders(view, cards);
    add_mesh_occluders(view, meshes);
    sorter_.sort(view, occluders_);
    radix_sort(facing_cards_, scratch_);
    for (auto& [key, index] : facing_cards_) {
        const Card& card = cards.cards()[index];
        key = sorter_.place_card(view, view.locate(card.position), card.size, card.rotation);
    }
    radix_sort(facing_cards_, scratch_);

    auto card = facing_cards_.begin();
    for (std::uint32_t place = 0; const std::uint32_t index : sorter_.order()) {
        for (; card != facing_cards_.end() && card->key == place; ++card)
            append(translucent_, cards, card->index);
        if (index < upright_cards_.size())
            append(translucent_, cards, upright_cards_[index].index);
        else
            append_meshes(meshes, occluders_[index]);
        ++place;
    }
    for (; card != facing_cards_.end(); ++card) append(translucent_, cards, card->index);
}

void DrawOrder::deal_cards(const ViewVolume& view, const CardList& cards) {
    solid_cards_.clear();
    facing_cards_.clear();
    upright_cards_.clear();
    const Vec3 upright_normal = upright_axes(view)[2];
    const float heading = std::copysign(1.0F, dot(upright_normal, view.axes[2]));
    for (std::uint32_t index = 0; const Card& card : cards.cards()) {
        if (card.is_solid()) {
            const CardTexture& texture = cards.texture_of(index);
            solid_cards_.push_back({static_cast<std::uint32_t>(texture.handle.id) + card.alpha_mode, index});
        } else if (card.is_upright) {
            // A camera that looks down sees such planes both ahead of it and behind it.
            const float offset = dot(card.position - view.eye, upright_normal);
            upright_cards_.push_back(
                {farthest_first(view.is_perspective() ? std::abs(offset) : offset * heading), index});
        } else {
            facing_cards_.push_back({farthest_first(view.locate(card.position).z), index});
        }
        ++index;
    }
}

void DrawOrder::arrange_parallel_cards(const CardList& cards) {
    std::vector<SortEntry>& all = facing_cards_.empty() ? upright_cards_ : facing_cards_;
    // Light adds up in any order.
    if (cards.has_blended()) radix_sort(all, scratch_);
    for (const SortEntry card : all) append(translucent_, cards, card.index);
}

void DrawOrder::add_upright_occluders(const ViewVolume& view, const CardList& cards) {
    const glm::mat3 axes = view.to_view() * upright_axes(view);
    for (const SortEntry entry : upright_cards_) {
        const Card& card = cards.cards()[entry.index];
        ViewBox box = ViewBox::of(view.locate(card.position), {glm::abs(card.size) / 2.0F, 0});
        box.half_edges = axes * box.half_edges;
        box.normals = axes;
        occluders_.push_back({box});
    }
}

void DrawOrder::add_surface(Surface surface, Side side, std::uint32_t mesh) {
    surface.side = side;
    surfaces_.push_back(surface);
    surface_meshes_.push_back(mesh);
}

const BoxTree* DrawOrder::tree_of(std::span<const Surface> surfaces) {
    constexpr std::size_t FEW = 16;
    // Or rounding could put the edge of a mesh outside its box.
    constexpr float LEEWAY = 1.01F;
    if (surfaces.size() <= FEW) return nullptr;
    tree_boxes_.clear();
    for (const Surface& surface : surfaces) tree_boxes_.push_back(surface.box.bounds(LEEWAY));
    trees_.emplace_back().build(tree_boxes_);
    return &trees_.back();
}

void DrawOrder::add_mesh_occluders(const ViewVolume& view, MeshList& meshes) {
    const std::span<const TranslucentMesh> all = meshes.translucent();
    placed_.clear();
    for (const TranslucentMesh& mesh : all) placed_.push_back(surface_of(view, meshes, mesh));
    fading_.find(all, placed_);
    grouped_.clear();
    for (std::uint32_t index = 0; index < all.size(); ++index)
        grouped_.push_back({fading_.leader_of(index), index});
    radix_sort(grouped_, scratch_);

    surfaces_.clear();
    surface_meshes_.clear();
    trees_.clear();
    // Occluders point into it.
    surfaces_.reserve(2 * all.size());
    std::size_t first = 0;
    const auto close_occluder = [&] {
        const std::span<const Surface> surfaces = std::span(surfaces_).subspan(first);
        occluders_.push_back({box_around(surfaces), surfaces, tree_of(surfaces)});
        first = surfaces_.size();
    };
    for (std::size_t at = 0; at < grouped_.size(); ++at) {
        const auto [leader, index] = grouped_[at];
        const Material& material = all[index].batch->look->material;
        // Other things can come between the back of a glass and its front.
        const bool is_split = material.double_sided && !is_fading_solid(material, all[index].tint_alpha) &&
                              may_cover_itself(placed_[index], Side::Both, all[index]);
        if (is_split) {
            add_surface(placed_[index], Side::Back, index);
            close_occluder();
        }
        add_surface(placed_[index], material.double_sided && !is_split ? Side::Both : Side::Front, index);
        if (at + 1 == grouped_.size() || grouped_[at + 1].key != leader) close_occluder();
    }
}

void DrawOrder::append_meshes(MeshList& meshes, const Occluder& occluder) {
    group_draws_.clear();
    bool needs_depth = occluder.surfaces.size() > 1;
    for (const Surface& surface : occluder.surfaces) {
        const auto number = static_cast<std::size_t>(&surface - surfaces_.data());
        const TranslucentMesh& mesh = meshes.translucent()[surface_meshes_[number]];
        if (is_fading_solid(mesh.batch->look->material, mesh.tint_alpha) &&
            may_cover_itself(surface, surface.side, mesh))
            needs_depth = true;
        const MeshDraw draw = meshes.enlist(mesh, surface.side);
        if (group_draws_.empty() || !extend(group_draws_.back(), draw)) group_draws_.push_back(draw);
    }
    if (needs_depth) {
        for (const MeshDraw& draw : group_draws_) translucent_.emplace_back(DepthDraw{draw});
    }
    for (const MeshDraw& draw : group_draws_) append(draw);
}

void DrawOrder::append(const MeshDraw& draw) {
    auto* last = translucent_.empty() ? nullptr : std::get_if<MeshDraw>(&translucent_.back());
    if (!last || !extend(*last, draw)) translucent_.emplace_back(draw);
}

void DrawOrder::append(std::vector<Draw>& draws, const CardList& cards, std::uint32_t index) {
    const Card& card = cards.cards()[index];
    const CardTexture& texture = cards.texture_of(index);
    auto* draw = draws.empty() ? nullptr : std::get_if<CardDraw>(&draws.back());
    std::size_t slot = 0;
    while (draw && slot < draw->used_slots && draw->slots[slot] != texture) ++slot;
    // Solid cards come sorted by texture, and a shader with one texture is faster.
    if (!draw || slot == (card.is_solid() ? 1 : CardDraw::MAX_TEXTURES)) {
        draw = &std::get<CardDraw>(draws.emplace_back(CardDraw{card.is_solid(), cards_.size()}));
        slot = 0;
    }
    if (slot == draw->used_slots) draw->slots[draw->used_slots++] = texture;
    cards_.emplace_back(card).texture_slot = static_cast<std::uint8_t>(slot);
    ++draw->count;
}

} // namespace keel::render3d
