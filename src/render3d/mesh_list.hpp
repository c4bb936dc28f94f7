// Turns the world's MeshRenderers into instanced draws. Each entity is visited once, for all five passes, and
// one with no parent never needs a matrix here: its pose goes to the GPU as it is.
#pragma once

#include "gpu_assets.hpp"
#include "poses.hpp"

#include <keel/render3d/renderer3d.hpp>
#include <keel/transform/hierarchy.hpp>

namespace keel::render3d {

/// Four texels for mesh.vert.
struct MeshInstance {
    Transform3D pose;
    /// Where its morph weights and then its matrices start among the extras. If negative, `pose` places it.
    float extras = -1;
    float receives_shadows = 1;
    Color color;
};

/// What entities that share a mesh and a material have in common.
struct MeshLook {
    Handle<Mesh> mesh_handle;
    Handle<Material> material_handle;
    const GpuMesh* mesh = nullptr;
    /// A copy, with no maps that cannot be used yet.
    Material material;

    bool is_of(const MeshRenderer& renderer) const {
        return mesh_handle == renderer.mesh && material_handle == renderer.material;
    }
};

/// Entities that one call can draw.
struct MeshBatch {
    struct Member {
        std::uint32_t instance = 0;
        Passes passes = 0;
    };

    const MeshLook* look = nullptr;
    bool is_mirrored = false;
    bool is_skinned = false;
    std::vector<Member> members{};
};

/// A stretch of `MeshList::order`.
struct MeshDraw {
    const MeshBatch* batch = nullptr;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// An instance that must be drawn after what is behind it.
struct TranslucentMesh {
    const MeshBatch* batch = nullptr;
    std::uint32_t instance = 0;
    float tint_alpha = 1;
    Entity entity{};
    Ball ball{};
};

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
    std::span<const Vec4> extras() const { return extras_; }
    /// Each entry is four times an instance's number, plus a Side.
    std::span<const std::uint32_t> order() const { return order_; }
    /// The view's hold only what is solid.
    std::span<const MeshDraw> draws(std::size_t pass) const { return draws_.at(pass); }
    std::span<const TranslucentMesh> translucent() const { return translucent_; }

    template <class Visitor>
    void each_look(Visitor visit) const {
        for (const Group* group : used_groups_) visit(group->look);
    }

private:
    /// Entities are culled in blocks, which vectorises and stays in the cache.
    static constexpr std::size_t BLOCK = 128;
    /// Beside the Passes, in place of which it goes to `translucent`.
    static constexpr Passes IS_TRANSLUCENT = IN_VIEW << 1;

    using Key = std::pair<Handle<Mesh>, Handle<Material>>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            return static_cast<std::size_t>(key.first.id * 3 + key.second.id);
        }
    };

    struct Group {
        MeshLook look;
        /// By mirrored, plus twice skinned.
        std::array<MeshBatch, 4> batches;
        /// The most that an entity can be in.
        Passes passes = 0;
        bool is_rigid = true;
        bool is_centered = true;
        bool is_used = false;

        MeshBatch& batch(bool is_mirrored, bool is_skinned) {
            return batches[(is_mirrored ? 1U : 0U) + (is_skinned ? 2U : 0U)];
        }
    };

    struct Placed {
        Ball ball;
        bool is_mirrored = false;
        bool is_skinned = false;
    };

    void begin_frame();
    Group& open_group(const Key& key);
    Group& group_of(const MeshRenderer& renderer);
    /// Returns how many of them are visible.
    std::size_t fill_block(std::span<const Entity> entities, std::span<const Transform3D> transforms,
                           std::span<const MeshRenderer> renderers, bool have_parents);
    Placed place_by_matrices(Entity entity, const GpuMesh& mesh);
    void add_matrix(const Mat4& matrix);
    void close_block(std::size_t size, const ViewVolume& view, const std::optional<Cascades>& cascades,
                     RenderStats3D& stats);
    void list_draws();
    void list_draws_of(const MeshBatch& batch);

    ConstWorldRef world_;
    const Assets& assets_;
    Poses& poses_;
    GpuAssets* gpu_assets_ = nullptr;
    Query<Entity, const Transform3D, const MeshRenderer, Optional<const Parent>> renderers_;

    std::unordered_map<Key, Group, KeyHash> groups_;
    std::vector<Group*> used_groups_;
    /// By the key's hash: it spares most entities the map.
    std::array<Group*, 256> recent_groups_{};

    std::array<Entity, BLOCK> block_entities_{};
    std::array<Ball, BLOCK> block_balls_{};
    std::array<Passes, BLOCK> block_passes_{};
    std::array<MeshBatch*, BLOCK> block_batches_{};

    /// Those that some pass draws, then the open block's.
    std::vector<MeshInstance> instances_;
    std::size_t kept_ = 0;
    std::vector<Vec4> extras_;
    std::vector<std::uint32_t> order_;
    std::array<std::vector<MeshDraw>, CASCADES + 1> draws_;
    std::vector<TranslucentMesh> translucent_;
};

} // namespace keel::render3d
