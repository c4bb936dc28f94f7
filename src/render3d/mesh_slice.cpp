#include "mesh_slice.hpp"

#include "core/float4.hpp"
#include "model/posing.hpp"

#include <algorithm>

namespace keel::render3d {
namespace {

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

void sum_up_passes(MeshBatch& batch) {
    Passes of_any = 0;
    Passes of_all = ~0U;
    for (const MeshBatch::Member& member : batch.members) {
        of_any |= member.passes;
        of_all &= member.passes;
    }
    batch.passes_of_any = of_any;
    batch.passes_of_all = of_all;
}

} // namespace

void MeshSlice::begin_frame() {
    std::erase_if(groups_, [](const auto& entry) { return !entry.second.is_used; });
    for (Group* group : found_.groups) group->is_used = false;
    found_.groups.clear();
    recent_groups_.fill(nullptr);
    found_.instances = found_.in_view = found_.culled = 0;
    found_.extras.clear();
    found_.missing_meshes.clear();
    found_.translucent.clear();
}

MeshSlice::Group& MeshSlice::open_group(const Key& key) {
    Group& group = groups_[key];
    if (group.is_used) return group;
    const GpuMesh* mesh = scene_->gpu_assets.find_mesh(key.first);
    if (!mesh) found_.missing_meshes.push_back(key.first);
    group.look = {key.first, key.second, mesh, usable_material(scene_->assets, key.second)};
    for (unsigned variant = 0; MeshBatch & batch : group.batches) {
        batch = {&group.look, variant % 2 == 1, variant / 2 == 1, std::move(batch.members)};
        batch.members.clear();
        ++variant;
    }
    const AlphaMode mode = group.look.material.alpha_mode;
    group.passes =
        IN_VIEW | (mode == AlphaMode::Add ? 0 : IN_SHADOWS) | (mode >= AlphaMode::Blend ? IS_TRANSLUCENT : 0);
    group.is_rigid = mesh && mesh->joint_bounds.empty() && !mesh->morphs;
    group.is_centered = mesh && mesh->bounds.center == Vec3(0);
    group.is_used = true;
    found_.groups.push_back(&group);
    return group;
}

void MeshSlice::add_matrix(const Mat4& matrix) {
    for (int row = 0; row < 3; ++row)
        found_.extras.emplace_back(matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]);
}

MeshSlice::Placed MeshSlice::place_by_matrices(Entity entity, const GpuMesh& mesh) {
    float swell = 0;
    const std::span<const float> weights =
        mesh.morphs ? model::morph_weights_of(scene_->world, entity) : std::span<const float>();
    for (std::size_t target = 0; target < mesh.morph_reaches.size(); ++target) {
        const float weight = target < weights.size() ? weights[target] : 0;
        found_.extras.emplace_back(weight);
        swell += std::abs(weight) * mesh.morph_reaches[target];
    }
    const auto bound = [swell](const Ball& ball, const Mat4& matrix) {
        return Ball{ball.center, ball.radius + swell}.moved_by(matrix);
    };

    const model::Rig rig =
        mesh.joint_bounds.empty() ? model::Rig() : model::rig_of(scene_->world, scene_->assets, entity);
    if (rig.joints.empty() || rig.joints.size() < mesh.joint_bounds.size()) {
        const Mat4 matrix = poses_->in_world(entity);
        add_matrix(matrix);
        return {bound(mesh.bounds, matrix), is_mirror(matrix)};
    }

    // A vertex lies among the places to which its joints would each take it.
    Bounds box{Vec3(INFINITY), Vec3(-INFINITY)};
    for (std::size_t index = 0; index < mesh.joint_bounds.size(); ++index) {
        const Skin::Joint& joint = rig.joints[index];
        const Mat4 matrix = poses_->in_world(rig.entity_of(joint)) * joint.inverse_bind;
        add_matrix(matrix);
        if (!mesh.joint_bounds[index]) continue;
        const auto [center, radius] = bound(*mesh.joint_bounds[index], matrix);
        box = {glm::min(box.low, center - radius), glm::max(box.high, center + radius)};
    }
    // Joints may disagree, so in glTF the mesh's own node decides which way its triangles wind.
    return {{box.center(), length(box.size()) / 2}, is_mirror(poses_->in_world(entity)), true};
}

MeshSlice::Group& MeshSlice::group_of(const MeshRenderer& renderer) {
    const Key key{renderer.mesh, renderer.material};
    Group*& recent = recent_groups_[KeyHash()(key) % recent_groups_.size()];
    if (!recent || !recent->look.is_of(renderer)) recent = &open_group(key);
    return *recent;
}

void MeshSlice::gather(const Scene& scene, Poses& poses, const MeshQuery& renderers, detail::Slice slice,
                       std::span<MeshInstance> instances) {
    scene_ = &scene;
    poses_ = &poses;
    instances_ = instances;
    begin_frame();
    slice.each_table(renderers, [this](const auto& columns, std::size_t first, std::size_t end) {
        const auto& [entities, transforms, looks, parents] = columns;
        for (; first < end; first += BLOCK) {
            const std::size_t size = std::min(BLOCK, end - first);
            close_block(fill_block(entities.subspan(first, size), transforms.subspan(first, size),
                                   looks.subspan(first, size), !parents.empty()));
        }
    });
    for (Group* group : found_.groups) std::ranges::for_each(group->batches, sum_up_passes);
}

std::size_t MeshSlice::fill_block(std::span<const Entity> entities, std::span<const Transform3D> transforms,
                                  std::span<const MeshRenderer> renderers, bool have_parents) {
    MeshInstance* instances = instances_.data() + found_.instances;
    const auto blender = poses_->history().blender();
    Group* group = nullptr;
    std::size_t size = 0;
    for (std::size_t row = 0; row < entities.size(); ++row) {
        const MeshRenderer& renderer = renderers[row];
        const float alpha = renderer.color.a;
        if (!renderer.visible || !(alpha > 0)) continue;
        if (!group || !group->look.is_of(renderer)) group = &group_of(renderer);
        if (!group->look.mesh) [[unlikely]]
            continue;

        Passes passes = group->passes;
        if (alpha < 1) [[unlikely]]
            passes = (passes | IS_TRANSLUCENT) & (alpha < 0.5F ? ~IN_SHADOWS : ~0U);
        block_passes_[size] = renderer.cast_shadows ? passes : passes & ~IN_SHADOWS;
        block_entities_[size] = entities[row];

        MeshInstance& instance = instances[size];
        instance.receives_shadows = renderer.receive_shadows ? 1 : 0;
        instance.color = renderer.color;
        if (have_parents || !group->is_rigid) {
            instance.extras = static_cast<float>(found_.extras.size());
            const Placed placed = place_by_matrices(entities[row], *group->look.mesh);
            block_balls_[size] = placed.ball;
            block_batches_[size] = &group->batch(placed.is_mirrored, placed.is_skinned);
        } else {
            instance.extras = -1;
            blender.blend(entities[row], transforms[row], instance.pose);
            block_groups_[size] = group;
        }
        ++size;
    }
    bound_posed(std::span(instances, size));
    return size;
}

void MeshSlice::bound_posed(std::span<const MeshInstance> instances) {
    using namespace simd;
    for (std::size_t i = 0; i < instances.size(); ++i) {
        if (instances[i].extras >= 0) continue;
        Group& group = *block_groups_[i];
        const Ball& bounds = group.look.mesh->bounds;
        const auto& [position, rotation, scale] = instances[i].pose;
        // Each of these loads takes a neighbouring number too, which is not used.
        const Float4 stretches = abs(load(&scale));
        const Float4 stretch =
            max(max(pick<0, 0, 0, 0>(stretches), pick<1, 1, 1, 1>(stretches)), pick<2, 2, 2, 2>(stretches));
        store(&block_balls_[i], pick<0, 1, 2, 4>(load(&position), stretch * bounds.radius));
        if (!group.is_centered) block_balls_[i].center += normalize(rotation) * (bounds.center * scale);
        block_batches_[i] = &group.batch(scale.x * scale.y * scale.z < 0, false);
    }
}

void MeshSlice::close_block(std::size_t size) {
    std::array<Passes, BLOCK> seen = block_passes_;
    cull(scene_->view, scene_->cascades, std::span(block_balls_).first((size + 3) / 4 * 4), seen);
    const std::size_t first = found_.instances;
    std::size_t kept = found_.instances;
    std::size_t in_view = 0;
    for (std::size_t i = 0; i < size; ++i) {
        Passes passes = seen[i];
        if (passes == 0) continue;
        if (kept != first + i) instances_[kept] = instances_[first + i];
        const auto instance = static_cast<std::uint32_t>(kept++);
        MeshBatch& batch = *block_batches_[i];
        in_view += passes / IN_VIEW;
        if ((block_passes_[i] & IS_TRANSLUCENT) != 0 && (passes & IN_VIEW) != 0) {
            found_.translucent.push_back(
                {&batch, instance, instances_[instance].color.a, block_entities_[i], block_balls_[i]});
            passes &= ~IN_VIEW;
        }
        batch.members.push_back({instance, passes});
    }
    found_.instances = kept;
    found_.in_view += in_view;
    found_.culled += size - in_view;
}

} // namespace keel::render3d
