// Issues a frame's draws. A mesh's shader is compiled on first use, with only the features that it needs.
#pragma once

#include "draw_order.hpp"
#include "gfx/quad_stream.hpp"
#include "lighting.hpp"
#include "mesh_list.hpp"

#include <map>

namespace keel::render3d {

class ScenePainter {
public:
    ScenePainter(Window& window, GpuAssets& gpu_assets, RenderStats3D& stats, int shadow_resolution);

    /// It may draw, into targets of its own.
    void prepare_textures(const MeshList& meshes, const DrawOrder& order) const;
    void upload(const FrameBlock& frame, const MeshList& meshes, const Lighting& lighting);
    void paint_shadows(const MeshList& meshes, const Cascades& cascades);

    /// The rest paint into whatever target is bound.
    void begin_view(const Mat4& to_clip);
    void paint(const MeshDraw& draw, bool is_translucent);
    void paint(const DepthDraw& draw);
    void paint(const CardDraw& draw, std::span<const Card> cards);
    /// Where nothing solid has been painted.
    void paint_sky();

private:
    using Features = unsigned;

    void begin_pass(const Mat4& to_clip);
    void use(const gfx::Program& program, const gfx::DrawState& state);
    const gfx::Program& program_with(Features features);
    const gfx::Program& program_for(const CardDraw& draw);
    void set_mask_wraps(const gfx::Program& program, Handle<Texture> map) const;
    void bind_material(const MeshLook& look);
    void draw_meshes(const MeshDraw& draw, Features features, const gfx::DrawState& state);
    void draw_depth(const MeshDraw& draw, Features features, const gfx::DrawState& state);

    Window& window_;
    GpuAssets& gpu_assets_;
    RenderStats3D& stats_;
    gfx::UniformBuffer frame_;
    gfx::UniformBuffer material_;
    gfx::DataTexture order_;
    gfx::DataTexture instances_;
    gfx::DataTexture extras_;
    gfx::DataTexture lamps_;
    gfx::DataTexture lamp_masks_;
    gfx::Texture shadows_;
    gfx::Framebuffer shadow_target_;
    gfx::Geometry triangle_;
    gfx::QuadStream quads_;
    gfx::Program sky_program_;
    /// By the number of textures, and whether the cards are solid.
    std::map<std::pair<std::size_t, bool>, gfx::Program> card_programs_;
    std::map<Features, gfx::Program> mesh_programs_;

    // What is in force, so that it is not set again.
    Mat4 to_clip_{1};
    const gfx::Program* program_ = nullptr;
    std::optional<gfx::DrawState> state_;
    std::optional<Handle<Material>> bound_material_;
};

} // namespace keel::render3d
