#pragma once

#include "drawn_copies.hpp"
#include "gfx/data_texture.hpp"
#include "gfx/drawing.hpp"
#include "mesh_shape.hpp"
#include "volumes.hpp"

#include <keel/assets/assets.hpp>
#include <keel/model/material.hpp>
#include <keel/model/mesh.hpp>

#include <unordered_map>

namespace keel::render3d {

class GpuMesh {
public:
    /// The mesh must outlive its use.
    GpuMesh(Window& window, const Mesh& mesh);

    /// Made on first use, since only a translucent mesh needs it.
    const MeshShape& shape() const { return shape_ ? *shape_ : shape_.emplace(*source_); }

    gfx::Geometry geometry;
    std::size_t vertex_count;
    std::optional<gfx::DataTexture> morphs;
    Ball bounds;
    /// The lowest and the highest texture coordinates of the first set, each moved a hair inwards.
    Vec4 uv_bounds;
    /// Around the vertices that each joint moves, if it moves any.
    std::vector<std::optional<Ball>> joint_bounds;
    /// The farthest that each morph target moves a vertex.
    std::vector<float> morph_reaches;

private:
    const Mesh* source_;
    mutable std::optional<MeshShape> shape_;
};

/// What a texture's bytes mean.
enum class TextureUse {
    Numbers,
    Color,
    /// Premultiplied, so that filtering never drags in the colour of a transparent texel.
    ColorAndAlpha,
};

inline TextureUse color_use(AlphaMode mode) {
    return mode == AlphaMode::Opaque ? TextureUse::Color : TextureUse::ColorAndAlpha;
}

/// The GPU's copies of meshes and textures: made on first use, and dropped when the asset changes or is
/// unloaded.
class GpuAssets {
public:
    GpuAssets(Window& window, const Assets& assets, const gfx::DrawnTextures& drawn);

    /// What the other calls return is good until this one.
    void drop_stale();

    /// A cube for no mesh. Throws for one that fails its check.
    const GpuMesh& mesh(Handle<Mesh> handle);
    /// Null if `mesh` would have to upload it. Many threads may ask at once.
    const GpuMesh* find_mesh(Handle<Mesh> handle) const;
    /// White for no texture, and magenta for one that cannot be shown.
    const gfx::Texture& texture(Handle<Texture> handle, TextureUse use);

    TextureOptions options_of(Handle<Texture> handle) const {
        const Texture* source = assets_.get(handle);
        return source ? source->options : TextureOptions{};
    }
    /// Call it before the passes, for each texture that they will ask for. It draws, if a camera drew that
    /// one.
    void prepare(Handle<Texture> handle, TextureUse use) {
        drawn_.update(handle, use != TextureUse::Numbers);
    }

    std::size_t mesh_count() const { return meshes_.size(); }
    std::size_t texture_count() const;

private:
    template <class T>
    struct Copy {
        T value;
        std::uint64_t version = 0;
    };

    gfx::Texture upload(Handle<Texture> handle, TextureUse use) const;

    Window& window_;
    const Assets& assets_;
    DrawnCopies drawn_;
    Mesh cube_source_ = cube_mesh();
    GpuMesh cube_;
    gfx::Texture white_;
    gfx::Texture magenta_;
    std::unordered_map<Handle<Mesh>, Copy<GpuMesh>> meshes_;
    /// By use.
    std::array<std::unordered_map<Handle<Texture>, Copy<gfx::Texture>>, 3> textures_;
};

} // namespace keel::render3d
