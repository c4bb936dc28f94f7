#include "framing.hpp"

#include <keel/keel.hpp>

namespace keel::cli {
namespace {

/// A resource.
struct Framing {
    Entity camera{};
    Rect bounds{};
    /// What the user has done since.
    Vec2 pan{};
    float zoom = 1;
};

class Extent {
public:
    void add(Vec3 point) {
        bounds_ = bounds_ ? Bounds{glm::min(bounds_->low, point), glm::max(bounds_->high, point)}
                          : Bounds{point, point};
    }
    void add(const Mat4& pose, const Rect& rect) {
        for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}})
            add(pose * Vec4(rect.position + rect.size * corner, 0, 1));
    }
    const std::optional<Bounds>& bounds() const { return bounds_; }

private:
    std::optional<Bounds> bounds_;
};

/// In the label's own space, with a line's room all round.
Rect text_bounds(World& world, const TextLabel& label) {
    const TextMetrics text = world.resource<Fonts>().measure(label);
    const float left = label.align == TextAlign::Left ? 0 : label.align == TextAlign::Center ? 0.5F : 1;
    float below = text.size.y;
    if (label.vertical_align == VerticalAlign::Middle) below /= 2;
    if (label.vertical_align == VerticalAlign::Baseline) below -= text.baseline;
    if (label.vertical_align == VerticalAlign::Bottom) below = 0;
    return {-Vec2{text.size.x * left, below} - label.size, text.size + 2 * label.size};
}

Rect bounds_2d(World& world) {
    Extent extent;
    for (const auto [entity, sprite] : world.query<Entity, const Sprite>())
        extent.add(world_matrix(world, entity), {-sprite.anchor * sprite.size, sprite.size});
    for (const Entity entity : world.query<Entity, With<Tilemap>>()) {
        // Tiled's picture of a map is larger than its grid where layers have offsets. Either size is exact.
        const TiledMap& map = tiled_map_of(world, entity);
        const bool is_export = map.export_bounds.size == Vec2(world.resource<Window>().canvas_size());
        extent.add(world_matrix(world, entity), is_export ? map.export_bounds : map.bounds);
    }
    for (const auto [entity, layer] : world.query<Entity, const TileLayer, Without<MapLayer>>()) {
        layer.tiles.each([&, owner = entity, size = layer.cell_size](IVec2 cell, Tile /*tile*/) {
            extent.add(Mat4{1}, {cell_center(world, owner, cell) - size / 2.0F, size});
        });
    }
    for (const auto [entity, label] : world.query<Entity, const TextLabel, Without<MapObject>>()) {
        if (label.space == Space::World) extent.add(world_matrix(world, entity), text_bounds(world, label));
    }
    if (!extent.bounds()) {
        // Nothing has a size, so leave room around whatever there is.
        constexpr Rect ROOM{{-100, -100}, {200, 200}};
        for (const Entity entity : world.query<Entity, With<Transform2D>>())
            extent.add(Mat4{1}, {Vec2(world_matrix(world, entity)[3]) + ROOM.position, ROOM.size});
    }
    const Bounds bounds = extent.bounds().value_or(Bounds{});
    return {bounds.low, bounds.size()};
}

std::optional<Bounds> bounds_3d(World& world) {
    Extent extent;
    for (const Entity entity : world.query<Entity, With<MeshRenderer>>()) {
        for (const Vec3 position : posed_mesh(world, entity).positions) extent.add(position);
    }
    for (const auto [entity, billboard] : world.query<Entity, const Billboard>())
        extent.add(world_matrix(world, entity), {-billboard.anchor * billboard.size, billboard.size});
    return extent.bounds();
}

void steer_2d(Framing& framing, Query<Camera2D> cameras, const InputState& input, const Window& window) {
    const Vec2 canvas = glm::max(window.canvas_size(), 1);
    const Vec2 fits = canvas / glm::max(framing.bounds.size, 1e-3F);
    const float fit = std::min(fits.x, fits.y);
    const auto to_world = [&](Vec2 pixels) { return pixels * Vec2{1, -1} / (fit * framing.zoom); };

    framing.pan -= to_world(input.mouse_drag(MouseButton::Left));
    // What is under the cursor stays there.
    const Vec2 cursor = input.mouse_position() - canvas / 2.0F;
    const Vec2 before = to_world(cursor);
    framing.zoom = clamp(framing.zoom * std::pow(1.2F, input.scroll().y), 0.05F, 1000.0F);
    framing.pan += before - to_world(cursor);

    auto [camera] = *cameras.get(framing.camera);
    camera = {.position = framing.bounds.position + framing.bounds.size / 2.0F + framing.pan,
              .zoom = fit * framing.zoom};
}

void frame_3d(World& world, Entity entity, const Bounds& bounds) {
    const float radius = std::max(length(bounds.size()) / 2, 1e-4F);
    const Vec2 canvas = glm::max(world.resource<Window>().canvas_size(), 1);
    const Camera3D camera{.fov = PI / 5, .near_plane = radius / 100, .far_plane = radius * 100};
    const float half_angle = std::atan(std::tan(camera.fov / 2) * std::min(canvas.x / canvas.y, 1.0F));
    world.set(entity, camera);
    world.set(entity, OrbitControls{.target = bounds.center(),
                                    .distance = radius / std::sin(half_angle),
                                    .yaw = 0.6F,
                                    .min_distance = radius / 20,
                                    .max_distance = radius * 50});
}

} // namespace

void setup_framing(World& world) {
    const Entity camera = world.insert_resource(Framing{world.spawn()}).camera;
    // A camera that no renderer looks through would get a warning.
    if (world.has_resource<Renderer3D>())
        world.add_component(camera, Camera3D{}, Transform3D{}, OrbitControls{});
    if (world.has_resource<Renderer2D>()) {
        world.add_component(camera, Camera2D{});
        world.system(Phase::PreRender, steer_2d, {.name = "viewer camera"});
    }
    world.flush();
}

void frame_everything(World& world) {
    auto& framing = world.resource<Framing>();
    framing = {.camera = framing.camera, .bounds = bounds_2d(world)};
    const std::optional<Bounds> solid = bounds_3d(world);
    if (solid) frame_3d(world, framing.camera, *solid);
    if (auto* sky = world.get_resource<Sky>(); sky && !solid) sky->visible = false;
}

} // namespace keel::cli
