#include "mesh_list.hpp"

#include "model/posing.hpp"

#include <algorithm>

namespace keel::render3d {
namespace {

std::uint32_t order_entry(std::uint32_t instance, Side side) {
    return instance * 4 + static_cast<std::uint32_t>(side);
}

Material usable_material(const Assets& assets, Handle<Material> handle) {
    const Material* given = assets.get(handle);
    if (!given) return handle ? Material{.color = {1, 0, 1}, .unlit = true} : Material{};
    Material material = *given;
    // A placeholder shows that a picture is missing, but means nothing as any other map.
    for (TextureMap* map : {&material.normal_map, &material.metallic_roughness_map, &material.occlusion_map,
                            &material.emissive_map}) {
        if (map->texture && assets.state(map->texture) != AssetState::Ready) map->texture = {};
    }
    if (given->emissive_map.texture != material.emissive_map.texture) material.emissive_strength = 0;
    // Such a mask keeps everything, even the colours that premultiplying would lose.
    if (material.alpha_mode == AlphaMode::Mask && material.alpha_cutoff <= 0)
        material.alpha_mode = AlphaMode::Opaque;
    return material;
}

bool is_mirror(const Mat4& matrix) {
    return dot(cross(Vec3(matrix[0]), Vec3(matrix[1])), Vec3(matrix[2])) < 0;
}

} // namespace

MeshList::MeshList(World& world, Poses& poses)
    : world_(world),
      assets_(setup_assets(world)),
      poses_(poses),
      renderers_(world.query<Entity, const Transform3D, const MeshRenderer, Optional<const Parent>>()) {}

void MeshList::begin_frame() {
    std::erase_if(groups_, [](const auto& entry) { return !entry.second.is_used; });
    for (Group* group : used_groups_) group->is_used = false;
    used_groups_.clear();
    recent_groups_.fill(nullptr);
    instances_.resize(renderers_.count());
    kept_ = 0;
    extras_.clear();
    order_.clear();
    for (std::vector<MeshDraw>& pass : draws_) pass.clear();
    translucent_.clear();
}

MeshList::Group& MeshList::open_group(const Key& key) {
    Group& group = groups_[key];
    if (group.is_used) return group;
    const GpuMesh& mesh = gpu_assets_->mesh(key.first);
    group.look = {key.first, key.second, &mesh, usable_material(assets_, key.second)};
    for (unsigned variant = 0; MeshBatch & batch : group.batches) {
        batch = {&group.look, variant % 2 == 1, variant / 2 == 1, std::move(batch.members)};
        batch.members.clear();
        ++variant;
    }
    const AlphaMode mode = group.look.material.alpha_mode;
    group.passes =
        IN_VIEW | (mode == AlphaMode::Add ? 0 : IN_SHADOWS) | (mode >= AlphaMode::Blend ? IS_TRANSLUCENT : 0);
    group.is_rigid = mesh.joint_bounds.empty() && !mesh.morphs;
    group.is_centered = mesh.bounds.center == Vec3(0);
    group.is_used = true;
    used_groups_.push_back(&group);
    return group;
}

void MeshList::add_matrix(const Mat4& matrix) {
    for (int row = 0; row < 3; ++row)
        extras_.emplace_back(matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]);
}

MeshList::Placed MeshList::place_by_matrices(Entity entity, const GpuMesh& mesh) {
    float swell = 0;
    const std::span<const float> weights =
        mesh.morphs ? model::morph_weights_of(world_, entity) : std::span<const float>();
    for (std::size_t target = 0; target < mesh.morph_reaches.size(); ++target) {
        const float weight = target < weights.size() ? weights[target] : 0;
        extras_.emplace_back(weight);
        swell += std::abs(weight) * mesh.morph_reaches[target];
    }
    const auto bound = [swell](const Ball& ball, const Mat4& matrix) {
        return Ball{ball.center, ball.radius + swell}.moved_by(matrix);
    };

    const model::Rig rig = mesh.joint_bounds.empty() ? model::Rig() : model::rig_of(world_, assets_, entity);
    if (rig.joints.empty() || rig.joints.size() < mesh.joint_bounds.size()) {
        const Mat4 matrix = poses_.in_world(entity);
        add_matrix(matrix);
        return {bound(mesh.bounds, matrix), is_mirror(matrix)};
    }

    // A vertex lies among the places to which its joints would each take it.
    Bounds box{Vec3(INFINITY), Vec3(-INFINITY)};
    for (std::size_t index = 0; index < mesh.joint_bounds.size(); ++index) {
        const Skin::Joint& joint = rig.joints[index];
        const Mat4 matrix = poses_.in_world(rig.entity_of(joint)) * joint.inverse_bind;
        add_matrix(matrix);
        if (!mesh.joint_bounds[index]) continue;
        const auto [center, radius] = bound(*mesh.joint_bounds[index], matrix);
        box = {glm::min(box.low, center - radius), glm::max(box.high, center + radius)};
    }
    // Joints may disagree, so in glTF the mesh's own node decides which way its triangles wind.
    return {{box.center(), length(box.size()) / 2}, is_mirror(poses_.in_world(entity)), true};
}

MeshList::Group& MeshList::group_of(const MeshRenderer& renderer) {
    const Key key{renderer.mesh, renderer.material};
    Group*& recent = recent_groups_[KeyHash()(key) % recent_groups_.size()];
    if (!recent || !recent->look.is_of(renderer)) recent = &open_group(key);
    return *recent;
}

void MeshList::gather(GpuAssets& gpu_assets, const ViewVolume& view, const std::optional<Cascades>& cascades,
                      RenderStats3D& stats) {
    gpu_assets_ = &gpu_assets;
    begin_frame();
    for (const auto [entities, transforms, renderers, parents] : renderers_.columns()) {
        for (std::size_t first = 0; first < entities.size(); first += BLOCK) {
            const std::size_t size = std::min(BLOCK, entities.size() - first);
            const std::size_t visible =
                fill_block(entities.subspan(first, size), transforms.subspan(first, size),
                           renderers.subspan(first, size), !parents.empty());
            close_block(visible, view, cascades, stats);
        }
    }
    list_draws();
}

std::size_t MeshList::fill_block(std::span<const Entity> entities, std::span<const Transform3D> transforms,
                                 std::span<const MeshRenderer> renderers, bool have_parents) {
    MeshInstance* instances = instances_.data() + kept_;
    Group* group = nullptr;
    std::size_t size = 0;
    for (std::size_t row = 0; row < entities.size(); ++row) {
        const MeshRenderer& renderer = renderers[row];
        const float alpha = renderer.color.a;
        if (!renderer.visible || !(alpha > 0)) continue;
        if (!group || !group->look.is_of(renderer)) group = &group_of(renderer);
        const GpuMesh& mesh = *group->look.mesh;

        Passes passes = group->passes;
        if (alpha < 1) [[unlikely]]
            passes = (passes | IS_TRANSLUCENT) & (alpha < 0.5F ? ~IN_SHADOWS : ~0U);
        block_passes_[size] = renderer.cast_shadows ? passes : passes & ~IN_SHADOWS;
        block_entities_[size] = entities[row];

        MeshInstance& instance = instances[size];
        instance.receives_shadows = renderer.receive_shadows ? 1 : 0;
        instance.color = renderer.color;
        if (have_parents || !group->is_rigid) {
            instance.extras = static_cast<float>(extras_.size());
            const Placed placed = place_by_matrices(entities[row], mesh);
            block_balls_[size] = placed.ball;
            block_batches_[size] = &group->batch(placed.is_mirrored, placed.is_skinned);
        } else {
            instance.extras = -1;
            poses_.history().blend(entities[row], transforms[row], instance.pose);
            const auto& [position, rotation, scale] = instance.pose;
            const float stretch = std::max(std::max(std::abs(scale.x), std::abs(scale.y)), std::abs(scale.z));
            block_balls_[size] = {position, mesh.bounds.radius * stretch};
            if (!group->is_centered)
                block_balls_[size].center += normalize(rotation) * (mesh.bounds.center * scale);
            block_batches_[size] = &group->batch(scale.x * scale.y * scale.z < 0, false);
        }
        ++size;
    }
    return size;
}

void MeshList::close_block(std::size_t size, const ViewVolume& view, const std::optional<Cascades>& cascades,
                           RenderStats3D& stats) {
    std::array<Passes, BLOCK> seen = block_passes_;
    cull(view, cascades, std::span(block_balls_).first(size), seen);
    const std::size_t first = kept_;
    std::size_t kept = kept_;
    std::size_t in_view = 0;
    for (std::size_t i = 0; i < size; ++i) {
        Passes passes = seen[i];
        if (passes == 0) continue;
        if (kept != first + i) instances_[kept] = instances_[first + i];
        const auto instance = static_cast<std::uint32_t>(kept++);
        MeshBatch& batch = *block_batches_[i];
        in_view += passes / IN_VIEW;
        if ((block_passes_[i] & IS_TRANSLUCENT) != 0 && (passes & IN_VIEW) != 0) {
            translucent_.push_back(
                {&batch, instance, instances_[instance].color.a, block_entities_[i], block_balls_[i]});
            passes &= ~IN_VIEW;
        }
        batch.members.push_back({instance, passes});
    }
    kept_ = kept;
    stats.drawn += in_view;
    stats.culled += size - in_view;
}

void MeshList::list_draws() {
    std::ranges::sort(used_groups_, {}, [](const Group* group) {
        return std::pair(group->look.material_handle, group->look.mesh_handle);
    });
    for (const Group* group : used_groups_) {
        for (const MeshBatch& batch : group->batches) {
            if (!batch.members.empty()) list_draws_of(batch);
        }
    }
}

void MeshList::list_draws_of(const MeshBatch& batch) {
    Passes of_any = 0;
    Passes of_all = ~0U;
    for (const MeshBatch::Member& member : batch.members) {
        of_any |= member.passes;
        of_all &= member.passes;
    }
    // The passes that see every member share one list.
    const MeshDraw whole{&batch, order_.size(), batch.members.size()};
    if (of_all != 0) {
        order_.resize(whole.first + whole.count);
        std::ranges::transform(
            batch.members, order_.data() + whole.first,
            [](const MeshBatch::Member& member) { return order_entry(member.instance, Side::Both); });
    }
    for (std::size_t pass = 0; pass < draws_.size(); ++pass) {
        if ((of_all >> pass & 1U) != 0) draws_[pass].push_back(whole);
        if (((of_any & ~of_all) >> pass & 1U) == 0) continue;
        const std::size_t first = order_.size();
        order_.resize(first + batch.members.size());
        // Always writing, and moving on only for those in the pass, leaves no branch to mispredict.
        std::uint32_t* next = order_.data() + first;
        for (const auto [instance, passes] : batch.members) {
            *next = order_entry(instance, Side::Both);
            next += passes >> pass & 1U;
        }
        order_.resize(static_cast<std::size_t>(next - order_.data()));
        draws_[pass].push_back({&batch, first, order_.size() - first});
    }
}

MeshDraw MeshList::enlist(const TranslucentMesh& mesh, Side side) {
    order_.push_back(order_entry(mesh.instance, side));
    return {mesh.batch, order_.size() - 1, 1};
}

Mat4 MeshList::matrix_of(const TranslucentMesh& mesh) {
    const MeshInstance& instance = instances_[mesh.instance];
    if (instance.extras >= 0) return poses_.in_world(mesh.entity);
    const auto& [position, rotation, scale] = instance.pose;
    return to_matrix(Transform3D{position, normalize(rotation), scale});
}

} // namespace keel::render3d
