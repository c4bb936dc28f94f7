// Turns the world's MeshRenderers into instanced draws. Threads gather slices of them, which are joined in
// order, so the draws are the same however many there are.
#pragma once

#include "mesh_slice.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace keel::render3d {

class MeshList {
public:
    MeshList(World& world, Poses& poses);

    /// What it lists points into `gpu_assets`.
    void gather(GpuAssets& gpu_assets, const ViewVolume& view, const std::optional<Cascades>& cascades,
                RenderStats3D& stats);
    /// Appends those of its faces to `order`.
    MeshDraw enlist(const TranslucentMesh& mesh, Side side);
    /// From its mesh's space to the world, unless it is skinned.
    Mat4 matrix_of(const TranslucentMesh& mesh);

    std::span<const MeshInstance> instances() const { return std::span(instances_).first(kept_); }
    /// A texel for each morph weight, and three rows for each matrix.
    std::span<const Vec4> extras() const { return slices_[0].found().extras; }
    /// Each entry is four times an instance's number, plus a Side.
    std::span<const std::uint32_t> order() const { return std::span(order_).first(order_size_); }
    /// The view's hold only what is solid.
    std::span<const MeshDraw> draws(std::size_t pass) const { return draws_.at(pass); }
    std::span<const TranslucentMesh> translucent() const { return translucent_; }

    template <class Visitor>
    void each_look(Visitor visit) const {
        for (const MeshLook* look : looks_) visit(*look);
    }

private:
    /// What one slice has of one look.
    struct Share {
        MeshSlice::Group* group = nullptr;
        std::size_t slice = 0;
    };

    /// False if there were none.
    bool upload_missing_meshes(std::size_t slices, GpuAssets& gpu_assets);
    void join_instances(detail::Slice slice);
    void join_groups(std::size_t slices);
    /// `variant` says which of each group's batches.
    void list_draws_of(std::span<const Share> shares, std::size_t variant);
    /// Of the members that are in any of those passes.
    MeshDraw list_members(std::span<const Share> shares, std::size_t variant, Passes passes);

    ConstWorldRef world_;
    const Assets& assets_;
    Poses& poses_;
    MeshQuery renderers_;

    std::vector<MeshSlice> slices_;
    /// For every slice but the first, which uses `poses_`.
    std::vector<Poses> more_poses_;
    /// By slice, what turns its numbers for instances into the list's.
    std::array<std::uint32_t, detail::Slices::MOST> first_instances_{};
    std::vector<Share> shares_;

    /// The first `kept_` are those that some pass draws.
    std::vector<MeshInstance> instances_;
    std::size_t kept_ = 0;
    std::vector<const MeshLook*> looks_;
    /// Never shrinks, so a steady frame only overwrites it. The first `order_size_` are in use.
    std::vector<std::uint32_t> order_;
    std::size_t order_size_ = 0;
    std::array<std::vector<MeshDraw>, CASCADES + 1> draws_;
    std::vector<TranslucentMesh> translucent_;
};

} // namespace keel::render3d
