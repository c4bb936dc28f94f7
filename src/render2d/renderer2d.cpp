#include "gfx/drawn_textures.hpp"
#include "scene_types_2d.hpp"
#include "sprite_pass.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/input/input.hpp>
#include <keel/profiler/profiler.hpp>
#include <keel/render2d/renderer2d.hpp>

#include <cmath>
#include <unordered_set>

namespace keel {

using render2d::Pass;
using render2d::PixelSnap;

namespace {

/// See Renderer2D::shader_time.
double wrapped_shader_time(double seconds) {
    // Below this, a float is good to a millisecond.
    constexpr double LATEST = 16384;
    // A whole number of seconds and, to a thousandth of a radian, 2260 turns: both fract(time) and sin(time)
    // go on where they were. Time never goes back to zero, so a shader's opening is not played again.
    constexpr double PERIOD = 14200;
    return seconds < LATEST ? seconds : LATEST - PERIOD + std::fmod(seconds - LATEST, PERIOD);
}

} // namespace

struct Renderer2D::Parts {
    struct Gpu {
        Gpu(Window& window, const Assets& assets, render2d::EffectSources& sources)
            : textures(window, assets), batch(window, assets, sources) {}

        render2d::TextureCache textures;
        render2d::QuadBatch batch;
    };

    explicit Parts(World& world)
        : graphics(setup_graphics(world)),
          shapes(world.ensure_resource<Shapes>(world)),
          drawn_textures(world.ensure_resource<gfx::DrawnTextures>()),
          poses(world),
          clips(world),
          sprites(world, poses, clips),
          gpu(graphics.window(), [this, &assets = setup_assets(world)] { return make_gpu(assets); }),
          texture_cameras(world.query<Entity, const TextureCamera2D>()),
          view(is_pixel_perfect() ? PixelSnap::snapped(exact_view()) : exact_view()) {}

    std::unique_ptr<Gpu> make_gpu(const Assets& assets) {
        drawn_textures.by_asset.clear();
        lost_targets = filled_targets;
        return std::make_unique<Gpu>(graphics.window(), assets, effect_sources);
    }

    bool is_pixel_perfect() const { return graphics.window().virtual_resolution().pixel_perfect; }

    View2D exact_view() {
        const Vec2 size = graphics.window().canvas_size();
        return {poses.camera().value_or(Camera2D{.position = size / 2.0F}), size};
    }

    Pass frame_pass(Space space) {
        return {space, view, Vec2(graphics.frame().size()) / view.size, nullptr,
                space == Space::World && is_pixel_perfect() ? &snap : nullptr};
    }

    void draw_pass(const Pass& pass, bool is_shapes_only = false) {
        auto& [textures, batch] = gpu.get();
        list.begin(pass, textures);
        clips.begin_pass();
        Painter painter(list, poses, clips);
        if (is_shapes_only) {
            shapes.paint(pass.space, painter);
        } else {
            for (const auto& [rank, paint] : pass.space == Space::World ? world_sources : screen_sources) {
                paint(painter);
                list.set_clip({});
            }
        }
        list.draw(batch);
        stats.draw_calls = batch.draw_calls();
        stats.textures = textures.size();
    }

    void begin_frame(const RenderState& state, const EventRange<Teleported>& teleports) {
        poses.begin_frame(state, teleports);
        shader_seconds = wrapped_shader_time(shader_seconds + state.frame_dt);
        if (!graphics.window().is_context_lost())
            gpu.get().batch.begin_frame(static_cast<float>(shader_seconds));
        shapes.entries_in(Space::World).clear();
        shapes.entries_in(Space::Screen).clear();
    }

    void draw_texture_cameras() {
        stats = {};
        if (graphics.window().is_context_lost()) return;
        render2d::TextureCache& textures = gpu.get().textures;
        const auto drawn_before = std::exchange(drawn_textures.by_asset, {});
        textures.drop_stale();
        for (const auto [entity, camera] : texture_cameras) draw_texture_camera(entity, camera);
        graphics.draw_to_frame();
        for (const auto& [target, texture] : drawn_before) {
            if (!drawn_textures.by_asset.contains(target)) textures.drop(target);
        }
        const auto has_no_camera = [this](Handle<Texture> target) {
            return !drawn_textures.by_asset.contains(target);
        };
        std::erase_if(filled_targets, has_no_camera);
        std::erase_if(lost_targets, has_no_camera);
    }

    void draw_texture_camera(Entity entity, const TextureCamera2D& camera) {
        render2d::TextureCache& textures = gpu.get().textures;
        const gfx::Framebuffer* target = textures.framebuffer_of(camera.target);
        if (!target) return;
        const gfx::Texture& texture = *textures.get(camera.target).texture;
        drawn_textures.by_asset[camera.target] = &texture;
        if (!graphics.window().is_drawn()) return;
        const bool was_lost = lost_targets.erase(camera.target) > 0;
        if (!camera.camera.active && !was_lost) return;
        filled_targets.insert(camera.target);
        const View2D seen{poses.in_world(entity, camera.camera), texture.size()};
        graphics.draw_to_frame();
        target->clear(camera.clear_color);
        draw_pass({.view = seen, .texture_camera = &camera});
    }

    void draw_world(Input& input) {
        if (!graphics.window().is_visible()) return;
        view = exact_view();
        if (is_pixel_perfect()) {
            snap.begin_frame(view);
            view = PixelSnap::snapped(view);
        }
        report_view(input);
        if (!graphics.window().is_drawn()) return;

        graphics.draw_to_frame();
        gpu.get().textures.drop_stale();
        draw_pass(frame_pass(Space::World));
        shapes.entries_in(Space::World).clear();
    }

    void draw_screen(const ScreenEffect* effect) {
        if (!graphics.window().is_drawn()) return;
        graphics.draw_to_frame();
        gpu.get().textures.drop_stale();
        draw_pass(frame_pass(Space::World), true);
        draw_pass(frame_pass(Space::Screen));
        if (!effect || !effect->shader) return;

        render2d::QuadBatch& batch = gpu.get().batch;
        const gfx::Texture& picture = graphics.restart_frame();
        batch.set_projection({{}, {1, 0}, {0, 1}});
        batch.set_material({.shader = effect->shader, .parameters = effect->parameters});
        const render2d::Quad whole{.shape = {{2, 0}, {0, -2}, {-1, 1}},
                                   .color = ~0U,
                                   .picture = {0, 1, 1, 0},
                                   .limits = {.margin = 0.5F / Vec2(picture.size())}};
        batch.add({&whole, 1}, picture);
        batch.flush();
        stats.draw_calls = batch.draw_calls();
    }

    void report_view(Input& input) {
        const Vec2 right = direction(view.camera.rotation) / view.camera.zoom;
        const ViewEvent shown{
            .origin = view.screen_to_world({}), .right = right, .down = {right.y, -right.x}};
        if (std::exchange(reported_view, shown) != shown) input.inject(shown);
    }

    Graphics& graphics;
    Shapes& shapes;
    gfx::DrawnTextures& drawn_textures;
    RenderStats2D stats;
    render2d::Poses poses;
    render2d::Clips clips;
    render2d::SpritePass sprites;
    PixelSnap snap;
    double shader_seconds = 0;
    render2d::EffectSources effect_sources;
    /// Those that a texture camera has drawn into.
    std::unordered_set<Handle<Texture>> filled_targets;
    /// Those whose pictures went with a context. Even a camera that is not active draws them once more.
    std::unordered_set<Handle<Texture>> lost_targets;
    gfx::PerContext<Gpu> gpu;
    render2d::DrawList list{stats};
    /// By rank.
    std::multimap<int, std::function<void(Painter&)>> world_sources;
    std::multimap<int, std::function<void(Painter&)>> screen_sources;
    Query<Entity, const TextureCamera2D> texture_cameras;
    View2D view;
    std::optional<ViewEvent> reported_view;
};

Renderer2D::Renderer2D(World& world) : parts_(std::make_unique<Parts>(world)) {
    add_source(Space::World, 0, [this](Painter&) { parts_->sprites.paint(parts_->list); });
    for (const Space space : {Space::World, Space::Screen}) {
        add_source(space, 400, [this, space](Painter& painter) { parts_->shapes.paint(space, painter); });
    }
}

Renderer2D::~Renderer2D() = default;

const View2D& Renderer2D::view() const {
    parts_->poses.world().check_outside_simulation("Renderer2D::view");
    return parts_->view;
}

const RenderStats2D& Renderer2D::stats() const {
    return parts_->stats;
}

Affine2D Renderer2D::drawn_pose(Entity entity) const {
    parts_->poses.world().check_outside_simulation("Renderer2D::drawn_pose");
    return parts_->poses.drawn_pose(entity);
}

Affine2D Renderer2D::camera_space(Entity entity) const {
    parts_->poses.world().check_outside_simulation("Renderer2D::camera_space");
    return parts_->poses.camera_space(entity);
}

float Renderer2D::shader_time() const {
    return static_cast<float>(parts_->shader_seconds);
}

void Renderer2D::set_y_sorted(int layer, bool is_sorted) {
    if (is_sorted)
        parts_->list.y_sorted_layers.insert(layer);
    else
        parts_->list.y_sorted_layers.erase(layer);
}

void Renderer2D::add_source(Space space, int rank, std::function<void(Painter&)> paint) {
    (space == Space::World ? parts_->world_sources : parts_->screen_sources).emplace(rank, std::move(paint));
}

Renderer2D& setup_renderer_2d(World& world, const Renderer2DOptions& options) {
    Renderer2D& renderer = setup_renderer_2d(world);
    renderer.parts_->poses.set_options(options);
    return renderer;
}

Renderer2D& setup_renderer_2d(World& world) {
    if (Renderer2D* known = world.get_resource<Renderer2D>()) return *known;
    Renderer2D& renderer = world.ensure_resource<Renderer2D>(world);
    register_scene_types_2d(world);
    world.ensure_resource<ScreenEffect>();
    setup_assets(world).register_type<Shader>();

    world.system(places::POSES_2D_BEFORE, [](Renderer2D& own) {
        own.parts_->poses.before_tick();
        own.parts_->snap.note_tick();
    });
    world.system(places::POSES_2D_AFTER, [](Renderer2D& own) { own.parts_->poses.after_tick(); });
    world.system(places::POSES_2D_BLEND,
                 [](Renderer2D& own, const RenderState& state, EventReader<Teleported> teleports) {
                     own.parts_->begin_frame(state, teleports);
                 });
    world.system(places::TEXTURE_CAMERAS_2D, [](Renderer2D& own) { own.parts_->draw_texture_cameras(); });
    world.system(places::DRAW_2D, [](Renderer2D& own, Input& input) { own.parts_->draw_world(input); });
    world.system(places::DRAW_SCREEN, [](Renderer2D& own, const ScreenEffect* effect, Profiler* profiler) {
        own.parts_->draw_screen(effect);
        if (profiler) profiler->count(counts::DRAW_CALLS, own.stats().draw_calls);
    });
    return renderer;
}

} // namespace keel
