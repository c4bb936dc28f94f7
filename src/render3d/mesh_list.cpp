#include "mesh_list.hpp"

#include <algorithm>
#include <utility>

namespace keel::render3d {
namespace {

std::uint32_t order_entry(std::uint32_t instance, Side side) {
    return instance * 4 + static_cast<std::uint32_t>(side);
}

} // namespace

MeshList::MeshList(World& world, Poses& poses)
    : world_(world),
      assets_(setup_assets(world)),
      poses_(poses),
      renderers_(world.query<Entity, const Transform3D, const MeshRenderer, Optional<const Parent>>()),
      slices_(detail::Slices::MOST),
      more_poses_(detail::Slices::MOST - 1, Poses(world, poses.history())) {}

void MeshList::gather(GpuAssets& gpu_assets, const ViewVolume& view, const std::optional<Cascades>& cascades,
                      RenderStats3D& stats) {
    kept_ = order_size_ = 0;
    looks_.clear();
    for (std::vector<MeshDraw>& pass : draws_) pass.clear();
    translucent_.clear();
    for (Poses& poses : more_poses_) poses.forget();
    instances_.resize(renderers_.count());

    const MeshSlice::Scene scene{world_, assets_, gpu_assets, view, cascades};
    const detail::Slices slices(world_, instances_.size());
    // Only this thread can upload a mesh, so the rare frame that shows a new one is gathered twice.
    do {
        slices.run([&](detail::Slice slice) {
            slices_[slice.index].gather(scene, slice.index == 0 ? poses_ : more_poses_[slice.index - 1],
                                        renderers_, slice,
                                        std::span(instances_).subspan(slice.first, slice.end - slice.first));
        });
    } while (upload_missing_meshes(slices.size(), gpu_assets));

    for (std::size_t index = 0; index < slices.size(); ++index) join_instances(slices[index]);
    join_groups(slices.size());
    for (std::size_t index = 0; index < slices.size(); ++index) {
        const MeshSlice::Found& found = slices_[index].found();
        for (TranslucentMesh mesh : found.translucent) {
            mesh.batch = mesh.batch->joined;
            mesh.instance += first_instances_[index];
            translucent_.push_back(mesh);
        }
        stats.drawn += found.in_view;
        stats.culled += found.culled;
    }
}

bool MeshList::upload_missing_meshes(std::size_t slices, GpuAssets& gpu_assets) {
    const std::size_t before = gpu_assets.mesh_count();
    for (const MeshSlice& slice : std::span(slices_).first(slices)) {
        for (const Handle<Mesh> handle : slice.found().missing_meshes) gpu_assets.mesh(handle);
    }
    return gpu_assets.mesh_count() > before;
}

void MeshList::join_instances(detail::Slice slice) {
    const MeshSlice::Found& found = slices_[slice.index].found();
    const std::span own = std::span(instances_).subspan(slice.first, found.instances);
    if (slice.index > 0 && !found.extras.empty()) {
        std::vector<Vec4>& extras = slices_[0].found().extras;
        for (MeshInstance& instance : own) {
            if (instance.extras >= 0) instance.extras += static_cast<float>(extras.size());
        }
        extras.insert(extras.end(), found.extras.begin(), found.extras.end());
    }
    // Culling has left a gap.
    if (kept_ < slice.first) std::ranges::copy(own, instances_.data() + kept_);
    first_instances_[slice.index] = static_cast<std::uint32_t>(kept_);
    kept_ += own.size();
}

void MeshList::join_groups(std::size_t slices) {
    shares_.clear();
    for (std::size_t slice = 0; slice < slices; ++slice) {
        for (MeshSlice::Group* group : slices_[slice].found().groups) shares_.push_back({group, slice});
    }
    const auto key_of = [](const Share& share) {
        return std::pair(share.group->look.material_handle, share.group->look.mesh_handle);
    };
    std::ranges::sort(shares_, {}, [&](const Share& share) { return std::pair(key_of(share), share.slice); });
    for (auto first = shares_.begin(); first != shares_.end();) {
        const auto end = std::find_if(first, shares_.end(),
                                      [&](const Share& share) { return key_of(share) != key_of(*first); });
        looks_.push_back(&first->group->look);
        for (std::size_t variant = 0; variant < first->group->batches.size(); ++variant)
            list_draws_of({first, end}, variant);
        first = end;
    }
}

void MeshList::list_draws_of(std::span<const Share> shares, std::size_t variant) {
    Passes of_any = 0;
    Passes of_all = ~0U;
    for (const Share& share : shares) {
        MeshBatch& batch = share.group->batches[variant];
        batch.joined = &shares.front().group->batches[variant];
        of_any |= batch.passes_of_any;
        of_all &= batch.passes_of_all;
    }
    if (of_any == 0) return;
    // The passes that see every member share one list.
    const MeshDraw whole = of_all != 0 ? list_members(shares, variant, of_all) : MeshDraw{};
    for (std::size_t pass = 0; pass < draws_.size(); ++pass) {
        const Passes bit = 1U << pass;
        if ((of_any & bit) != 0)
            draws_[pass].push_back((of_all & bit) != 0 ? whole : list_members(shares, variant, bit));
    }
}

MeshDraw MeshList::list_members(std::span<const Share> shares, std::size_t variant, Passes passes) {
    const std::size_t first = order_size_;
    for (const Share& share : shares) {
        const MeshBatch& batch = share.group->batches[variant];
        order_.resize(std::max(order_.size(), order_size_ + batch.members.size()));
        const std::uint32_t first_instance = first_instances_[share.slice];
        std::uint32_t* next = order_.data() + order_size_;
        if ((batch.passes_of_all & passes) != 0) {
            for (const MeshBatch::Member& member : batch.members)
                *next++ = order_entry(first_instance + member.instance, Side::Both);
        } else {
            // Always writing, and moving on only for those in the pass, leaves no branch to mispredict.
            for (const MeshBatch::Member member : batch.members) {
                *next = order_entry(first_instance + member.instance, Side::Both);
                next += (member.passes & passes) != 0 ? 1 : 0;
            }
        }
        order_size_ = static_cast<std::size_t>(next - order_.data());
    }
    return {&shares.front().group->batches[variant], first, order_size_ - first};
}

MeshDraw MeshList::enlist(const TranslucentMesh& mesh, Side side) {
    if (order_size_ == order_.size()) order_.emplace_back();
    order_[order_size_++] = order_entry(mesh.instance, side);
    return {mesh.batch, order_size_ - 1, 1};
}

Mat4 MeshList::matrix_of(const TranslucentMesh& mesh) {
    const MeshInstance& instance = instances_[mesh.instance];
    if (instance.extras >= 0) return poses_.in_world(mesh.entity);
    const auto& [position, rotation, scale] = instance.pose;
    return to_matrix(Transform3D{position, normalize(rotation), scale});
}

} // namespace keel::render3d
