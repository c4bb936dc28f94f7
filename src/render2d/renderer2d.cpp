#include "render2d/scene_types_2d.hpp"
#include "render2d/sprite_pass.hpp"

#include <keel/ecs/driver.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/input/input.hpp>
#include <keel/render2d/renderer2d.hpp>

namespace keel {

struct Renderer2D::Parts {
    Parts(World& world, const Renderer2DOptions& options)
        : graphics(setup_graphics(world)),
          poses(world, options),
          textures(graphics.window(), setup_assets(world)),
          batch(graphics.window()),
          sprites(world),
          view(current_view()) {}

    View2D current_view() const {
        const Vec2 size = graphics.window().size();
        return {poses.camera().value_or(Camera2D{.position = size / 2.0F}), size};
    }

    void draw(Input& input) {
        stats = {};
        if (!graphics.window().is_visible()) return;
        view = current_view();
        report_view(input);

        graphics.draw_to_frame();
        textures.drop_stale();
        sprites.draw(view, poses, textures, batch, stats);
        batch.flush();
        stats.draw_calls = batch.take_draw_calls();
        stats.textures = textures.size();
    }

    void report_view(Input& input) {
        const Vec2 right = direction(view.camera.rotation) / view.camera.zoom;
        const ViewEvent shown{
            .origin = view.screen_to_world({}), .right = right, .down = {right.y, -right.x}};
        if (std::exchange(reported_view, shown) != shown) input.inject(shown);
    }

    Graphics& graphics;
    render2d::Poses poses;
    render2d::TextureCache textures;
    render2d::QuadBatch batch;
    render2d::SpritePass sprites;
    View2D view;
    std::optional<ViewEvent> reported_view;
    RenderStats2D stats;
};

Renderer2D::Renderer2D(World& world, const Renderer2DOptions& options)
    : parts_(std::make_unique<Parts>(world, options)) {}

Renderer2D::~Renderer2D() = default;

const View2D& Renderer2D::view() const {
    return parts_->view;
}

const RenderStats2D& Renderer2D::stats() const {
    return parts_->stats;
}

Vec2 Renderer2D::drawn_position(Entity entity) const {
    return parts_->poses.in_world(entity).origin;
}

Renderer2D& setup_renderer_2d(World& world, const Renderer2DOptions& options) {
    if (Renderer2D* known = world.get_resource<Renderer2D>()) return *known;
    Renderer2D& renderer = world.ensure_resource<Renderer2D>(world, options);
    register_scene_types_2d(world);
    world.system(places::POSES_2D_BEFORE, [](Renderer2D& own) { own.parts_->poses.before_tick(); });
    world.system(places::POSES_2D_AFTER, [](Renderer2D& own) { own.parts_->poses.after_tick(); });
    world.system(places::POSES_2D_BLEND,
                 [](Renderer2D& own, const RenderState& state, EventReader<Teleported> teleports) {
                     own.parts_->poses.begin_frame(state.alpha, teleports);
                 });
    world.system(places::DRAW_2D, [](Renderer2D& own, Input& input) { own.parts_->draw(input); });
    return renderer;
}

} // namespace keel
