#include "scene_painter.hpp"

#include "model/linear_color.hpp"
#include "shaders.hpp"

#include <fmt/core.h>

#include <utility>

namespace keel::render3d {
namespace {

constexpr int FRAME_SLOT = 0;
constexpr int MATERIAL_SLOT = 1;

// The features of mesh.vert and mesh.frag, by the bits of their macros.
constexpr std::array FEATURE_MACROS{"SKINNED", "MORPHED",  "COLOR_MAP",  "NORMAL_MAP", "OTHER_MAPS",
                                    "UNLIT",   "DISCARDS", "DEPTH_ONLY", "MASKED",     "FADING"};
constexpr unsigned SKINNED = 1U << 0;
constexpr unsigned MORPHED = 1U << 1;
constexpr unsigned COLOR_MAP = 1U << 2;
constexpr unsigned NORMAL_MAP = 1U << 3;
constexpr unsigned OTHER_MAPS = 1U << 4;
constexpr unsigned UNLIT = 1U << 5;
constexpr unsigned DISCARDS = 1U << 6;
constexpr unsigned DEPTH_ONLY = 1U << 7;
constexpr unsigned MASKED = 1U << 8;
constexpr unsigned FADING = 1U << 9;

constexpr std::array<std::pair<const char*, int>, 15> SAMPLERS{{
    {"u_cards", units::CARDS},
    {"u_color_map", units::MAPS},
    {"u_normal_map", units::MAPS + 1},
    {"u_metallic_roughness_map", units::MAPS + 2},
    {"u_occlusion_map", units::MAPS + 3},
    {"u_emissive_map", units::MAPS + 4},
    {"u_order", units::ORDER},
    {"u_instances", units::INSTANCES},
    {"u_extras", units::EXTRAS},
    {"u_morphs", units::MORPHS},
    {"u_lights", units::LIGHTS},
    {"u_light_masks", units::LIGHT_MASKS},
    {"u_shadows", units::SHADOWS},
    {"u_panorama", units::PANORAMA},
    {"u_blurred_sky", units::BLURRED_SKY},
}};

/// The `Material` block of mesh.frag.
struct MaterialBlock {
    struct Placement {
        Vec4 matrix{};
        Vec2 offset{};
        /// Of the first and the second texture coordinates.
        Vec2 set_shares{};
    };

    Vec4 color{};
    Vec3 emissive{};
    float roughness = 0;
    float metallic = 0;
    float normal_strength = 0;
    float occlusion_strength = 0;
    float alpha_cutoff = 0;
    AlphaMode alpha_mode{};
    std::array<int, 3> padding{};
    std::array<Placement, 5> placements{};
};

MaterialBlock::Placement placement_of(const TextureMap& map) {
    // Counter-clockwise in an image, whose y runs down.
    const Vec2 across = direction(-map.rotation);
    return {Vec4(across * map.scale.x, Vec2(-across.y, across.x) * map.scale.y), map.offset,
            map.uses_second_uvs ? Vec2(0, 1) : Vec2(1, 0)};
}

/// In the order of their units.
auto maps_of(const Material& material) {
    return std::array{std::pair(&material.color_map, color_use(material.alpha_mode)),
                      std::pair(&material.normal_map, TextureUse::Numbers),
                      std::pair(&material.metallic_roughness_map, TextureUse::Numbers),
                      std::pair(&material.occlusion_map, TextureUse::Numbers),
                      std::pair(&material.emissive_map, TextureUse::Color)};
}

gfx::Program scene_program(Window& window, std::string_view vertex, std::string_view fragment,
                           std::string_view macros = "") {
    gfx::Program program(window,
                         fmt::format("{}{}{}{}{}", macros, gfx::DataTexture::GLSL, shaders::FRAME_GLSL,
                                     shaders::COLOR_GLSL, vertex),
                         fmt::format("{}{}{}{}{}{}{}", macros, gfx::DataTexture::GLSL, shaders::FRAME_GLSL,
                                     shaders::PANORAMA_GLSL, shaders::AIR_GLSL, shaders::MASK_GLSL,
                                     fragment));
    for (const auto& [name, unit] : SAMPLERS) program.set(name, unit);
    program.set_block("Frame", FRAME_SLOT);
    program.set_block("Material", MATERIAL_SLOT);
    return program;
}

} // namespace

ScenePainter::ScenePainter(Window& window, GpuAssets& gpu_assets, RenderStats3D& stats, int shadow_resolution)
    : window_(window),
      gpu_assets_(gpu_assets),
      stats_(stats),
      frame_(window),
      material_(window),
      order_(window, gfx::DataTexture::Texel::OneInteger),
      instances_(window, gfx::DataTexture::Texel::FourFloats),
      extras_(window, gfx::DataTexture::Texel::FourFloats),
      lamps_(window, gfx::DataTexture::Texel::FourFloats),
      lamp_masks_(window, gfx::DataTexture::Texel::OneInteger),
      shadows_(window, IVec2(2 * shadow_resolution), {Filter::Linear}, gfx::Format::Depth),
      shadow_target_(window, shadows_),
      triangle_(screen_triangle(window)),
      quads_(window),
      sky_program_(scene_program(window, shaders::SCREEN_VERT, shaders::SKY_FRAG)) {}

void ScenePainter::prepare_textures(const MeshList& meshes, const DrawOrder& order) const {
    meshes.each_look([this](const MeshLook& look) {
        for (const auto& [map, meaning] : maps_of(look.material)) gpu_assets_.prepare(map->texture, meaning);
    });
    for (const std::span<const DrawOrder::Draw> draws : {order.solid(), order.translucent()}) {
        for (const DrawOrder::Draw& draw : draws) {
            const auto* cards = std::get_if<CardDraw>(&draw);
            if (!cards) continue;
            for (const CardTexture& texture : cards->textures())
                gpu_assets_.prepare(texture.handle, texture.use);
        }
    }
}

void ScenePainter::upload(const FrameBlock& frame, const MeshList& meshes, const Lighting& lighting) {
    frame_.write(frame);
    material_.write(MaterialBlock{});
    frame_.bind(FRAME_SLOT);
    material_.bind(MATERIAL_SLOT);
    order_.write(meshes.order(), units::ORDER);
    instances_.write(meshes.instances(), units::INSTANCES);
    extras_.write(meshes.extras(), units::EXTRAS);
    lamps_.write(lighting.lamps(), units::LIGHTS);
    lamp_masks_.write(lighting.masks(), units::LIGHT_MASKS);
}

void ScenePainter::begin_pass(const Mat4& to_clip) {
    to_clip_ = to_clip;
    program_ = nullptr;
    state_.reset();
    bound_material_.reset();
}

void ScenePainter::begin_view(const Mat4& to_clip) {
    begin_pass(to_clip);
    shadows_.bind(units::SHADOWS);
}

void ScenePainter::use(const gfx::Program& program, const gfx::DrawState& state) {
    if (std::exchange(program_, &program) != &program) program.set("u_to_clip", to_clip_);
    if (std::exchange(state_, state) != state) gfx::apply(window_, state);
}

const gfx::Program& ScenePainter::program_with(Features features) {
    if (const auto known = mesh_programs_.find(features); known != mesh_programs_.end()) return known->second;
    std::string macros;
    for (std::size_t bit = 0; bit < FEATURE_MACROS.size(); ++bit) {
        if ((features >> bit & 1U) != 0) macros += fmt::format("#define {}\n", FEATURE_MACROS[bit]);
    }
    // WebGL refuses a draw into the shadow maps by a shader that has a sampler for them.
    const bool is_lit = (features & (UNLIT | DEPTH_ONLY)) == 0;
    const std::string fragment =
        fmt::format("{}{}", is_lit ? shaders::LIGHTING_GLSL : "", shaders::MESH_FRAG);
    return mesh_programs_.emplace(features, scene_program(window_, shaders::MESH_VERT, fragment, macros))
        .first->second;
}

const gfx::Program& ScenePainter::program_for(const CardDraw& draw) {
    const std::pair key(draw.used_slots, draw.is_solid);
    if (const auto known = card_programs_.find(key); known != card_programs_.end()) return known->second;
    const std::string macros =
        fmt::format("#define SLOTS {}\n{}", draw.used_slots, draw.is_solid ? "#define SOLID\n" : "");
    gfx::Program program = scene_program(window_, shaders::CARD_VERT, shaders::CARD_FRAG, macros);
    for (int slot = 0; std::cmp_less(slot, draw.used_slots); ++slot)
        program.set(fmt::format("u_card_maps[{}]", slot).c_str(), units::MAPS + slot);
    return card_programs_.emplace(key, std::move(program)).first->second;
}

void ScenePainter::set_mask_wraps(const gfx::Program& program, Handle<Texture> map) const {
    const TextureOptions options = gpu_assets_.options_of(map);
    program.set("u_mask_wraps", Vec2(static_cast<int>(options.wrap),
                                     static_cast<int>(options.wrap_y.value_or(options.wrap))));
}

void ScenePainter::bind_material(const MeshLook& look) {
    if (std::exchange(bound_material_, look.material_handle) == look.material_handle) return;
    const Material& material = look.material;
    MaterialBlock block{model::to_linear(material.color),
                        model::to_linear(material.emissive) * material.emissive_strength,
                        material.roughness,
                        material.metallic,
                        material.normal_strength,
                        material.occlusion_strength,
                        material.alpha_cutoff,
                        material.alpha_mode};
    for (std::size_t slot = 0; const auto& [map, meaning] : maps_of(material)) {
        gpu_assets_.texture(map->texture, meaning).bind(units::MAPS + static_cast<int>(slot));
        block.placements.at(slot++) = placement_of(*map);
    }
    material_.write(block);
}

void ScenePainter::draw_meshes(const MeshDraw& draw, Features features, const gfx::DrawState& state) {
    const GpuMesh& mesh = *draw.batch->look->mesh;
    const gfx::Program& program =
        program_with(features | (draw.batch->is_skinned ? SKINNED : 0) | (mesh.morphs ? MORPHED : 0));
    use(program, state);
    program.set("u_first", static_cast<int>(draw.first));
    program.set("u_uv_bounds", mesh.uv_bounds);
    if ((features & MASKED) != 0) set_mask_wraps(program, draw.batch->look->material.color_map.texture);
    if (mesh.morphs) {
        program.set("u_morph_count", static_cast<int>(mesh.morph_reaches.size()));
        program.set("u_vertex_count", static_cast<int>(mesh.vertex_count));
        mesh.morphs->bind(units::MORPHS);
    }
    mesh.geometry.draw(draw.count);
}

void ScenePainter::draw_depth(const MeshDraw& draw, Features features, const gfx::DrawState& state) {
    const Material& material = draw.batch->look->material;
    if (material.alpha_mode != AlphaMode::Opaque) {
        features |= DISCARDS | (material.color_map.texture ? COLOR_MAP : 0);
        if (material.alpha_mode == AlphaMode::Mask) features |= MASKED;
        bind_material(*draw.batch->look);
    }
    draw_meshes(draw, features | DEPTH_ONLY, state);
}

void ScenePainter::paint_shadows(const MeshList& meshes, const Cascades& cascades) {
    shadow_target_.clear({});
    const IVec2 size = shadows_.size() / 2;
    for (std::size_t index = 0; index < CASCADES; ++index) {
        shadow_target_.bind(IVec2(index % 2, index / 2) * size, size);
        begin_pass(cascades.to_clip(index));
        for (const MeshDraw& draw : meshes.draws(index)) {
            // Both sides cast, so that a wall of one plane does.
            draw_depth(draw, 0, {.test_depth = true, .write_depth = true, .is_for_shadows = true});
            ++stats_.shadow_draw_calls;
        }
    }
}

void ScenePainter::paint(const MeshDraw& draw, bool is_translucent) {
    const MeshLook& look = *draw.batch->look;
    const Material& material = look.material;
    Features features = material.unlit ? UNLIT : 0;
    if (material.color_map.texture) features |= COLOR_MAP;
    if (material.normal_map.texture) features |= NORMAL_MAP;
    if (material.metallic_roughness_map.texture || material.occlusion_map.texture ||
        material.emissive_map.texture)
        features |= OTHER_MAPS;
    if (material.alpha_mode == AlphaMode::Mask) features |= MASKED | DISCARDS;
    if (is_translucent && material.double_sided) features |= DISCARDS;

    bind_material(look);
    draw_meshes(draw, features,
                {.blend = is_translucent,
                 .test_depth = true,
                 .write_depth = !is_translucent,
                 .hide_back_faces = !material.double_sided,
                 .is_mirrored = draw.batch->is_mirrored});
    ++stats_.draw_calls;
    stats_.triangles += look.mesh->geometry.triangle_count() * draw.count;
}

void ScenePainter::paint(const DepthDraw& draw) {
    const MeshBatch& batch = *draw.meshes.batch;
    draw_depth(draw.meshes, FADING,
               {.test_depth = true,
                .write_depth = true,
                .hide_back_faces = !batch.look->material.double_sided,
                .is_mirrored = batch.is_mirrored,
                .write_color = false});
    ++stats_.draw_calls;
}

void ScenePainter::paint(const CardDraw& draw, std::span<const Card> cards) {
    use(program_for(draw), {.blend = !draw.is_solid, .test_depth = true, .write_depth = draw.is_solid});
    if (draw.is_solid) set_mask_wraps(*program_, draw.textures().front().handle);
    for (int unit = units::MAPS; const CardTexture& texture : draw.textures())
        gpu_assets_.texture(texture.handle, texture.use).bind(unit++);
    bound_material_.reset();

    stats_.triangles += 2 * cards.size();
    while (!cards.empty()) {
        const std::span<const Card> some = cards.first(std::min(cards.size(), gfx::QuadStream::MAX_QUADS));
        const gfx::DataTexture::Piece bytes = std::as_bytes(some);
        quads_.draw({&bytes, 1}, some.size(), units::CARDS);
        cards = cards.subspan(some.size());
        ++stats_.draw_calls;
    }
    if (units::MAPS + std::ssize(draw.textures()) > units::ORDER) order_.bind(units::ORDER);
}

void ScenePainter::paint_sky() {
    use(sky_program_, {.test_depth = true});
    triangle_.draw();
}

} // namespace keel::render3d
