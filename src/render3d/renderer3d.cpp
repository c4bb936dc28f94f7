// A frame has two halves. `gather` decides on the CPU what each pass draws, and `draw` hands that to the GPU:
// the sun's shadow maps, what is solid, the sky, what is translucent, and the post-processing.
#include "active_view.hpp"
#include "core/overloaded.hpp"
#include "draw_order.hpp"
#include "gfx/pending_pose.hpp"
#include "gfx/screen_positions.hpp"
#include "model/linear_color.hpp"
#include "post_chain.hpp"
#include "scene_painter.hpp"
#include "setup.hpp"
#include "sky_light.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/profiler/profiler.hpp>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

namespace keel {

using namespace render3d;

namespace {

FrameBlock block_for(const View3D& view, IVec2 pixels) {
    const bool is_perspective = view.camera.projection == Projection::Perspective;
    return {
        .camera_axes = glm::mat4_cast(view.rotation),
        .eye = view.position,
        .perspective = is_perspective ? 1.0F : 0.0F,
        .pixel_size = 1.0F / Vec2(pixels),
        // Parallel rays would all see one point of the sky.
        .sky_spread = (is_perspective ? view : View3D{.size = view.size}).half_size_at(1),
        .near_plane = view.camera.near_plane,
    };
}

void describe_fog(const Fog& fog, const Sky& sky, Color backdrop, FrameBlock& block) {
    block.fog_density = std::max(fog.density, 0.0F);
    block.fog_start = fog.start;
    if (fog.color || !sky.visible)
        block.fog_color = model::to_linear(fog.color.value_or(backdrop).with_alpha(1));
}

} // namespace

struct Renderer3D::Parts {
    struct Gpu {
        Gpu(Graphics& graphics, const Assets& sources, const gfx::DrawnTextures& drawn, RenderStats3D& stats,
            int shadow_resolution)
            : assets(graphics.window(), sources, drawn),
              painter(graphics.window(), assets, stats, shadow_resolution),
              sky_light(graphics.window(), sources),
              post(graphics) {}

        GpuAssets assets;
        ScenePainter painter;
        SkyLight sky_light;
        PostChain post;
    };

    Parts(World& own_world, const Renderer3DOptions& options)
        : world(own_world),
          graphics(setup_graphics(own_world)),
          // The four maps share one texture.
          shadow_resolution(
              std::min(options.shadow_resolution, gfx::max_texture_side(graphics.window()) / 2)),
          gpu(graphics.window(),
              [this, &assets = setup_assets(own_world),
               &drawn = own_world.ensure_resource<gfx::DrawnTextures>()] {
                  return std::make_unique<Gpu>(graphics, assets, drawn, stats, shadow_resolution);
              }),
          history(own_world, options.interpolate, options.teleport_distance),
          poses(own_world, history),
          lighting(own_world, poses, shadow_resolution),
          meshes(own_world, poses),
          cards(own_world, poses),
          order(own_world, setup_assets(own_world)),
          view(current_view()) {}

    View3D current_view() {
        View3D found = active_view(world, graphics.window().canvas_size(),
                                   [this](Entity entity) { return poses.in_world(entity); });
        found.position += found.rotation * found.camera.offset.position;
        found.rotation = normalize(found.rotation * found.camera.offset.rotation);
        return found;
    }

    void gather() {
        stats = {};
        if (!graphics.window().is_context_lost()) gpu.get().assets.drop_stale();
        if (!graphics.window().is_visible()) return;
        view = current_view();
        if (!graphics.window().is_drawn()) return;
        const ViewVolume volume(view);
        block = block_for(view, graphics.frame().size());
        graphics.window().make_current();
        lighting.gather(volume, block);
        meshes.gather(gpu.get().assets, volume, lighting.cascades(), stats);
        cards.gather(volume, stats);
        order.arrange(volume, meshes, cards);
        stats.lights = lighting.lamps().size();
        gathered_in = graphics.window().context_generation();
    }

    void paint(std::span<const DrawOrder::Draw> draws, bool is_translucent) {
        ScenePainter& painter = gpu.get().painter;
        for (const DrawOrder::Draw& one : draws) {
            std::visit(Overloaded{[&](const MeshDraw& mesh) { painter.paint(mesh, is_translucent); },
                                  [&](const DepthDraw& depth) { painter.paint(depth); },
                                  [&](const CardDraw& run) { painter.paint(run, order.cards_of(run)); }},
                       one);
        }
    }

    void draw(const Sky& sky, const Fog& fog, const PostProcessing& settings, Color backdrop) {
        Window& window = graphics.window();
        if (std::exchange(gathered_in, std::nullopt) != window.context_generation() ||
            window.is_context_lost())
            return;
        window.make_current();
        auto& [gpu_assets, painter, sky_light, post] = gpu.get();
        painter.prepare_textures(meshes, order);
        sky_light.prepare(sky, block);
        describe_fog(fog, sky, backdrop, block);
        painter.upload(block, meshes, lighting);
        if (lighting.cascades() && stats.drawn > 0) painter.paint_shadows(meshes, *lighting.cascades());

        post.begin(settings);
        painter.begin_view(view.projection_matrix() * glm::transpose(block.camera_axes));
        paint(order.solid(), false);
        if (sky.visible) painter.paint_sky();
        paint(order.translucent(), true);
        post.finish(settings, backdrop);
        stats.meshes = gpu_assets.mesh_count();
        stats.textures = gpu_assets.texture_count();
    }

    ConstWorldRef world;
    Graphics& graphics;
    RenderStats3D stats;
    int shadow_resolution;
    gfx::PerContext<Gpu> gpu;
    PoseHistory<Transform3D> history;
    Poses poses;
    Lighting lighting;
    MeshList meshes;
    CardList cards;
    DrawOrder order;
    View3D view;
    FrameBlock block;
    /// The generation of the context that the lists are for, until they are drawn.
    std::optional<std::uint64_t> gathered_in;
};

Renderer3D::Renderer3D(World& world, const Renderer3DOptions& options) {
    if (options.shadow_resolution < 16 || options.shadow_resolution > 8192)
        throw Error(
            fmt::format("shadow_resolution must be from 16 to 8192, not {}", options.shadow_resolution));
    parts_ = std::make_unique<Parts>(world, options);
}

Renderer3D::~Renderer3D() = default;

const View3D& Renderer3D::view() const {
    parts_->world->check_outside_simulation("Renderer3D::view");
    return parts_->view;
}

const RenderStats3D& Renderer3D::stats() const {
    return parts_->stats;
}

Mat4 Renderer3D::drawn_pose(Entity entity) const {
    parts_->world->check_outside_simulation("Renderer3D::drawn_pose");
    gfx::refuse_pending_pose(parts_->world, entity);
    return parts_->poses.in_world(entity);
}

void Renderer3D::draw_specks(std::span<const Speck> specks, const SpeckLook& look) {
    detail::check_outside_par_each("a drawing");
    if (!parts_->world->is_rendering())
        throw Error("draw_specks is for render systems: specks last one frame, not one tick");
    parts_->cards.add_specks(specks, look);
}

Renderer3D& setup_renderer_3d(World& world) {
    Renderer3D* known = world.get_resource<Renderer3D>();
    return known ? *known : setup_renderer_3d(world, {});
}

Renderer3D& setup_renderer_3d(World& world, const Renderer3DOptions& options) {
    if (Renderer3D* known = world.get_resource<Renderer3D>()) {
        // The parts hold only caches, so new ones lose nothing.
        known->parts_ = std::move(Renderer3D(world, options).parts_);
        return *known;
    }
    Renderer3D& renderer = world.ensure_resource<Renderer3D>(world, options);
    setup_models(world);
    register_scene_types(world);
    add_camera_controls(world);
    add_camera_reports(world);
    world.insert_resource(gfx::ScreenPositions3D{[](const World& shown, Entity entity, Vec3 offset) {
        const auto& own = shown.resource<Renderer3D>();
        return own.view().world_to_screen(own.drawn_position(entity) + offset);
    }});

    world.on_restore([](World& restored) { restored.resource<Renderer3D>().parts_->history.forget_moves(); });
    world.system(places::POSES_3D_BEFORE, [](Renderer3D& own) { own.parts_->history.before_tick(); });
    world.system(places::POSES_3D_BLEND,
                 [](Renderer3D& own, const RenderState& state, EventReader<Teleported> teleports) {
                     own.parts_->history.begin_frame(state, teleports);
                     own.parts_->poses.forget();
                 });
    world.system(places::GATHER_3D, [](Renderer3D& own) {
        own.parts_->gather();
        own.parts_->cards.forget_specks();
    });
    world.system(places::DRAW_3D, [](Renderer3D& own, const Sky& sky, const Fog& fog,
                                     const PostProcessing& settings, const ClearColor& clear,
                                     Profiler* profiler) {
        own.parts_->draw(sky, fog, settings, clear.color);
        if (profiler)
            profiler->count(counts::DRAW_CALLS, own.stats().draw_calls + own.stats().shadow_draw_calls);
    });
    return renderer;
}

} // namespace keel
