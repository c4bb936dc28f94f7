#include "scene_types_2d.hpp"

#include "scene/save_hooks.hpp"

#include <keel/render2d/camera.hpp>
#include <keel/render2d/clip.hpp>
#include <keel/render2d/shader.hpp>
#include <keel/scene/python_import.hpp>

namespace keel {
namespace {

void import_sprite(const PythonComponent& python) {
    python.add(Sprite{
        .texture = python.asset<Texture>("texture_id", &PythonAssets::textures),
        .color = {python.number("r", 1), python.number("g", 1), python.number("b", 1), python.number("a", 1)},
        .size = {python.number("width", 64), python.number("height", 64)},
        .flip_x = python.get("flip_x", false),
        .flip_y = python.get("flip_y", false),
    });
}

void import_camera_2d(const PythonComponent& python) {
    python.add(Camera2D{
        .position = {python.number("x"), python.number("y")},
        .zoom = python.number("zoom", 1),
        .rotation = python.number("rotation"),
    });
}

} // namespace

void register_scene_types_2d(World& world) {
    world.register_component<Sprite>();
    world.register_component<SpriteEffect>();
    world.register_component<Camera2D>();
    world.ensure_resource<SaveHooks>().players_own.push_back(&component_type<Camera2D>);
    world.register_component<TextureCamera2D>();
    world.register_component<Clip2D>();
    add_python_importer(world, "Sprite", import_sprite);
    add_python_importer(world, "Camera2D", import_camera_2d);
}

} // namespace keel
