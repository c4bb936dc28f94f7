#pragma once

#include "ecs/slices.hpp"
#include "mesh_batch.hpp"
#include "poses.hpp"

#include <keel/transform/hierarchy.hpp>

#include <array>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace keel::render3d {

using MeshQuery = Query<Entity, const Transform3D, const MeshRenderer, Optional<const Parent>>;

/// Places, culls and batches one thread's share of the MeshRenderers. Each entity is visited once, for all
/// five passes, and one with no parent never needs a matrix here: its pose goes to the GPU as it is.
class alignas(64) MeshSlice {
public:
    /// What all slices read.
    struct Scene {
        const World& world;
        const Assets& assets;
        const GpuAssets& gpu_assets;
        const ViewVolume& view;
        const std::optional<Cascades>& cascades;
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

    /// It numbers instances and extras from zero.
    struct Found {
        /// Those that some pass draws.
        std::size_t instances = 0;
        std::size_t in_view = 0;
        std::size_t culled = 0;
        std::vector<Group*> groups{};
        std::vector<Vec4> extras{};
        std::vector<TranslucentMesh> translucent{};
        /// They are not on the GPU yet, so their entities were left out.
        std::vector<Handle<Mesh>> missing_meshes{};
    };

    /// `instances` has room for each of the slice's rows.
    void gather(const Scene& scene, Poses& poses, const MeshQuery& renderers, detail::Slice slice,
                std::span<MeshInstance> instances);
    Found& found() { return found_; }
    const Found& found() const { return found_; }

private:
    /// Entities are culled in blocks, which stay in the cache.
    static constexpr std::size_t BLOCK = 128;
    /// Beside the Passes, in place of which it goes to `translucent`.
    static constexpr Passes IS_TRANSLUCENT = IN_VIEW << 1;

    using Key = std::pair<Handle<Mesh>, Handle<Material>>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            return static_cast<std::size_t>(key.first.id * 3 + key.second.id);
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
    /// Finds the balls and batches of those that a pose places. Read straight after blending, a pose would
    /// stall the loop.
    void bound_posed(std::span<const MeshInstance> instances);
    Placed place_by_matrices(Entity entity, const GpuMesh& mesh);
    void add_matrix(const Mat4& matrix);
    void close_block(std::size_t size);

    // These three are for the length of `gather`.
    const Scene* scene_ = nullptr;
    Poses* poses_ = nullptr;
    /// Those that are kept, then the open block's.
    std::span<MeshInstance> instances_;
    Found found_;

    std::unordered_map<Key, Group, KeyHash> groups_;
    /// By the key's hash: it spares most entities the map.
    std::array<Group*, 256> recent_groups_{};

    std::array<Entity, BLOCK> block_entities_{};
    std::array<Ball, BLOCK> block_balls_{};
    std::array<Passes, BLOCK> block_passes_{};
    std::array<Group*, BLOCK> block_groups_{};
    std::array<MeshBatch*, BLOCK> block_batches_{};
};

} // namespace keel::render3d
