#include "render3d/fading.hpp"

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

void FadingGroups::join_touching(const ViewVolume& view, std::span<const Relative> family,
                                 std::span<const Surface> surfaces) {
    if (family.size() < 2 || std::ranges::all_of(family, &Relative::is_in_model)) return;
    areas_.clear();
    for (const Relative& relative : family) {
        const ViewBox& box = surfaces[relative.mesh].box;
        areas_.push_back(area_of(view, box.center, box.extent() * ViewBox::NEARLY));
    }
    grid_.build(areas_);
    for (std::size_t index = 0; index < family.size(); ++index) {
        const Relative& own = family[index];
        // Two models stay two, however close they come.
        if (own.is_in_model) continue;
        grid_.each_overlapping(areas_[index], [&](std::uint32_t member) {
            const std::uint32_t other = family[member].mesh;
            if (leader_of(own.mesh) != leader_of(other) &&
                surfaces[own.mesh].box.touches(surfaces[other].box))
                join(own.mesh, other);
        });
    }
}

void FadingGroups::find(const ViewVolume& view, std::span<const TranslucentMesh> meshes,
                        std::span<const Surface> surfaces) {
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
        join_touching(view, {first, end}, surfaces);
        first = end;
    }
}

} // namespace keel::render3d
