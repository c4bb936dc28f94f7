#include "fading.hpp"

#include <algorithm>
#include <numeric>

namespace keel::render3d {

bool is_fading_solid(const Material& material, float tint_alpha) {
    if (material.alpha_mode != AlphaMode::Blend) return material.alpha_mode != AlphaMode::Add;
    return !material.double_sided && material.color.a * tint_alpha < 1;
}

std::uint32_t FadingGroups::leader_of(std::uint32_t mesh) {
    while (leaders_[mesh] != mesh) {
        leaders_[mesh] = leaders_[leaders_[mesh]];
        mesh = leaders_[mesh];
    }
    return mesh;
}

void FadingGroups::join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t a_leader = leader_of(a);
    const std::uint32_t b_leader = leader_of(b);
    leaders_[std::max(a_leader, b_leader)] = std::min(a_leader, b_leader);
}

bool FadingGroups::is_faded_throughout(Entity instance, float alpha) {
    const auto [known, is_new] = are_faded_throughout_.try_emplace({instance, alpha});
    const auto* grown = world_->get<ModelInstance>(instance);
    if (!is_new || !grown) return known->second;
    known->second = std::ranges::all_of(grown->nodes, [&](Entity node) {
        const auto* renderer = world_->get<MeshRenderer>(node);
        if (!renderer || !renderer->visible) return true;
        const Material* material = assets_.get(renderer->material);
        return material && material->alpha_mode == AlphaMode::Blend && material->color.a == alpha;
    });
    return known->second;
}

void FadingGroups::add(std::uint32_t index, const TranslucentMesh& mesh) {
    const MeshLook& look = *mesh.batch->look;
    const bool is_tinted = mesh.tint_alpha < 1;
    const bool is_see_through = look.material.alpha_mode == AlphaMode::Blend && look.material.color.a < 1;
    // The windows of a fading car, or of one that does not fade, must not hide what is behind them.
    if (!is_fading_solid(look.material, mesh.tint_alpha) || is_tinted == is_see_through) return;
    const float alpha = is_tinted ? mesh.tint_alpha : look.material.color.a;
    const auto* part = world_->get<PartOfModel>(mesh.entity);
    if (part) {
        if (!is_tinted && !is_faded_throughout(part->instance, alpha)) return;
        join(first_meshes_.try_emplace({part->instance, alpha}, index).first->second, index);
    }
    const Entity root = roots_.in_world(world_, mesh.entity, [](Entity& top, Entity level) {
        if (!top) top = level;
    });
    relatives_.push_back(
        {{root, alpha, is_tinted ? Handle<Material>() : look.material_handle}, index, part != nullptr});
}

void FadingGroups::gather(Members& members, std::span<const Relative> family,
                          std::span<const Surface> surfaces, bool are_in_models) {
    members.relatives.clear();
    boxes_.clear();
    for (const Relative& relative : family) {
        if (relative.is_in_model != are_in_models) continue;
        members.relatives.push_back(&relative);
        boxes_.push_back(surfaces[relative.mesh].box.bounds(ViewBox::NEARLY));
    }
    members.tree.build(boxes_);
}

void FadingGroups::spread(const Relative& own, Members& members, std::span<const Surface> surfaces) {
    const ViewBox& box = surfaces[own.mesh].box;
    members.tree.offer(box.bounds(ViewBox::NEARLY), [&](std::uint32_t member) {
        const Relative* other = members.relatives[member];
        if (are_reached_[other->mesh]) return true;
        if (!box.touches(surfaces[other->mesh].box)) return false;
        join(own.mesh, other->mesh);
        are_reached_[other->mesh] = true;
        frontier_.push_back(other);
        return true;
    });
}

/// A flood fill. What it has reached leaves the trees, so even a heap in which all touch is searched once.
void FadingGroups::join_touching(std::span<const Relative> family, std::span<const Surface> surfaces) {
    if (family.size() < 2 || std::ranges::all_of(family, &Relative::is_in_model)) return;
    gather(loose_, family, surfaces, false);
    gather(in_models_, family, surfaces, true);
    for (const Relative* seed : loose_.relatives) {
        if (are_reached_[seed->mesh]) continue;
        are_reached_[seed->mesh] = true;
        for (frontier_.assign(1, seed); !frontier_.empty();) {
            const Relative& own = *frontier_.back();
            frontier_.pop_back();
            spread(own, loose_, surfaces);
            // Two models stay two, however close they come.
            if (!own.is_in_model) spread(own, in_models_, surfaces);
        }
    }
}

void FadingGroups::find(std::span<const TranslucentMesh> meshes, std::span<const Surface> surfaces) {
    are_reached_.assign(meshes.size(), false);
    leaders_.resize(meshes.size());
    std::iota(leaders_.begin(), leaders_.end(), 0);
    first_meshes_.clear();
    are_faded_throughout_.clear();
    relatives_.clear();
    roots_.forget();
    for (std::uint32_t index = 0; index < meshes.size(); ++index) add(index, meshes[index]);

    std::ranges::sort(relatives_, {}, &Relative::kin);
    for (auto first = relatives_.begin(); first != relatives_.end();) {
        const auto end = std::find_if(first, relatives_.end(),
                                      [&](const Relative& next) { return next.kin != first->kin; });
        join_touching({first, end}, surfaces);
        first = end;
    }
}

} // namespace keel::render3d
