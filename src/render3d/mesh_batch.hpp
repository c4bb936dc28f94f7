// What the 3D passes draw from.
#pragma once

#include "gpu_assets.hpp"
#include "volumes.hpp"

#include <keel/render3d/renderer3d.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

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
    /// Those that one MeshSlice found, by its own numbers.
    std::vector<Member> members{};
    Passes passes_of_any = 0;
    Passes passes_of_all = ~0U;
    /// Where several slices have such a batch, the one that draws name.
    const MeshBatch* joined = nullptr;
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

} // namespace keel::render3d
